; MachineCSE reuses the loop's comparison after the loop, where its result lacks
; the lanes that left early (llvm-project#195270).
; When this test fails, the driver's -disable-machine-cse can go.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s | FileCheck %s --check-prefixes=CHECK,REUSED
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -disable-machine-cse < %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,REPEATED

; CHECK: ; %loop
; CHECK: v_cmp_lt_u32_e32 vcc, 7,
; CHECK: s_cbranch_execnz
; REUSED-NOT: v_cmp
; REPEATED: v_cmp_lt_u32_e32 vcc, 7,
; CHECK: s_and_b64 {{.*}}, vcc, exec

define i1 @f(i32 %start, i32 %end) {
entry:
  %enters = icmp ne i32 %start, 0
  br i1 %enters, label %loop, label %done

loop:
  %old = phi i32 [ %start, %entry ], [ %new, %loop ]
  %new = mul i32 %old, %old
  %is.large = icmp ugt i32 %new, 7
  %is.end = icmp eq i32 %new, %end
  %leaves = or i1 %is.large, %is.end
  br i1 %leaves, label %after, label %loop

after:
  ; Spelled differently, so that no pass on the IR merges the two.
  %ended.large = icmp uge i32 %new, 8
  br label %done

done:
  %result = phi i1 [ false, %entry ], [ %ended.large, %after ]
  ret i1 %result
}
