; No store is pending in the loop's first round, so LLVM drops the fence's wait.
; In later rounds the barrier then passes while the last store is under way.
; When this test fails, the work-around can go.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s | FileCheck %s

; CHECK: Loop Header
; CHECK-NOT: lgkmcnt
; CHECK: s_barrier
; CHECK: ds_write_b32
; CHECK-NOT: lgkmcnt
; CHECK: s_cbranch

define amdgpu_kernel void @k(ptr addrspace(3) %from, ptr addrspace(3) %to, i32 %count) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %other = xor i32 %id, 255
  %source = getelementptr i32, ptr addrspace(3) %from, i32 %other
  %target = getelementptr i32, ptr addrspace(3) %to, i32 %id
  br label %loop

loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %value = load i32, ptr addrspace(3) %source
  store i32 %value, ptr addrspace(3) %target
  %next = add i32 %round, 1
  %again = icmp ult i32 %next, %count
  br i1 %again, label %loop, label %done

done:
  ret void
}
