; LLVM sinks a permlane into a branch, where the lane that it reads may be
; switched off. LLVM 22 no longer does so to v_permlanex16.
; When neither sinks, this test fails and the work-around can go.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=+wavefrontsize64 < %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,%{19-or-21}

; CHECK-LABEL: {{^}}halves:
; CHECK: s_cbranch_execz
; CHECK: v_permlane64_b32
define void @halves(ptr addrspace(1) %out, i32 %x, i32 %flag) {
entry:
  %moved = call i32 @llvm.amdgcn.permlane64(i32 %x)
  %stores = icmp eq i32 %flag, 0
  br i1 %stores, label %store, label %done

store:
  store i32 %moved, ptr addrspace(1) %out
  br label %done

done:
  ret void
}

; CHECK-LABEL: {{^}}rows:
; LLVM21: v_permlanex16_b32
; CHECK: s_cbranch_execz
; LLVM19: v_permlanex16_b32
define void @rows(ptr addrspace(1) %out, i32 %x, i32 %flag) {
entry:
  %moved = call i32 @llvm.amdgcn.permlanex16(i32 %x, i32 %x, i32 0, i32 0, i1 false, i1 true)
  %stores = icmp eq i32 %flag, 0
  br i1 %stores, label %store, label %done

store:
  store i32 %moved, ptr addrspace(1) %out
  br label %done

done:
  ret void
}
