; Only lane 0 makes this atomic, yet LLVM counts the active lanes, elects one and
; multiplies the operand. That is slow, not wrong.
; When this test fails, the work-around can go.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s

; CHECK: s_bcnt1_i32_b32
; CHECK: s_mul_i32
; CHECK: global_atomic_add_u32

define amdgpu_kernel void @k(ptr addrspace(1) %counter, i32 %count) {
entry:
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %is.first = icmp eq i32 %lane, 0
  br i1 %is.first, label %update, label %done

update:
  atomicrmw add ptr addrspace(1) %counter, i32 %count syncscope("agent") monotonic
  br label %done

done:
  ret void
}
