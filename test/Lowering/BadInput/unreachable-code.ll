; Where nothing can reach, a call may be its own operand and a use may come
; before its definition. No such call may be left, in any stage.

; RUN: %lower -mcpu=gfx90a %s | FileCheck %s --implicit-check-not=@_Z
; RUN: %waveopt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a %s \
; RUN:   -passes='function(wave-lower-queries),wave-lower' | FileCheck %s --implicit-check-not="call {{.*}}@_Z"

; CHECK: define amdgpu_kernel void @kernel(
define amdgpu_kernel void @kernel(ptr addrspace(1) %p) {
  ret void
dead:
  %self = call i32 @_Z21work_group_reduce_addi(i32 %self)
  %early = call i32 @_Z21work_group_reduce_addi(i32 %late)
  %late = call i32 @_Z21work_group_reduce_addi(i32 %early)
  %dim = trunc i64 %id to i32
  %id = call i64 @_Z12get_local_idj(i32 %dim)
  store i32 %late, ptr addrspace(1) %p
  br label %dead
}

declare i32 @_Z21work_group_reduce_addi(i32)
declare i64 @_Z12get_local_idj(i32)
