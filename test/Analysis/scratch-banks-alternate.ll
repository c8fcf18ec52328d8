; Independent calls share a batch, the next batch takes the other bank, a user's
; barrier frees both, and a call between two batches costs a barrier.

; RUN: %for_gfx90a %s | %waveopt -passes='print<wave-lower-scratch>' -disable-output \
; RUN:   | FileCheck %s

; CHECK: area: 2 x 32 bytes
; CHECK-NEXT: k: work_group_reduce_add + work_group_reduce_add, 32 bytes, in the first bank
; CHECK-NEXT: k: work_group_reduce_add, 16 bytes, in the other bank
; CHECK-NEXT: k: work_group_reduce_add, 16 bytes, in the first bank
; CHECK-NEXT: helper: work_group_reduce_add, 16 bytes, after a barrier of its own
define amdgpu_kernel void @k(ptr addrspace(1) %p) "amdgpu-flat-work-group-size"="1,256" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %a = call i32 @_Z21work_group_reduce_addi(i32 %id)
  %b = call i32 @_Z21work_group_reduce_addi(i32 %id)
  %both = add i32 %b, %id
  %c = call i32 @_Z21work_group_reduce_addi(i32 %both)
  call void @_Z7barrierj(i32 1)
  %d = call i32 @_Z21work_group_reduce_addi(i32 %id)
  call void @helper(i32 %id)
  ret void
}

define internal void @helper(i32 %x) {
  call i32 @_Z21work_group_reduce_addi(i32 %x)
  ret void
}

declare i32 @_Z21work_group_reduce_addi(i32)
declare void @_Z7barrierj(i32)
