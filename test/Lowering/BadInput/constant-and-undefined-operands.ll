; The builder folds what it can, so code that expects an instruction may get a
; constant. These calls mean little, but must compile.

; RUN: %lower -mcpu=gfx90a %s -o %t.ll && FileCheck %s --implicit-check-not=@_ < %t.ll
; RUN: llc %t.ll -o /dev/null
; RUN: %lower -mcpu=gfx1100 -mattr=+wavefrontsize64 %s | llc -o /dev/null

; CHECK: define amdgpu_kernel void @kernel(
define amdgpu_kernel void @kernel(ptr addrspace(1) %out) {
  %id = call i32 @_Z22get_sub_group_local_idv()
  %a = call i32 @__write_pipe_2(ptr addrspace(1) null, ptr null, i32 4, i32 4)
  %b = call i32 @__write_pipe_2(ptr addrspace(1) poison, ptr poison, i32 poison, i32 undef)
  %c = call ptr addrspace(1) @__reserve_write_pipe(ptr addrspace(1) undef, i32 0, i32 4, i32 4)
  %d = call ptr addrspace(1) @__work_group_reserve_write_pipe(ptr addrspace(1) null, i32 -1, i32 4, i32 4)
  %e = call i32 @__write_pipe_4(ptr addrspace(1) %out, ptr addrspace(1) null, i32 poison, ptr null, i32 2147483647, i32 1073741824)
  %f = call i32 @_Z21work_group_reduce_addi(i32 poison)
  %g = call i32 @_Z20work_group_broadcastim(i32 %id, i64 -1)
  %h = call i32 @_Z20work_group_broadcastim(i32 %id, i64 poison)
  %i = call i32 @_Z19sub_group_broadcastij(i32 %id, i32 -1)
  %j = call i32 @_Z21sub_group_shuffle_xorij(i32 %id, i32 -1)
  %k = call i32 @_Z21sub_group_shuffle_xorij(i32 %id, i32 undef)
  %l = call i32 @_Z26sub_group_clustered_rotateiij(i32 %id, i32 -2147483648, i32 -2147483648)
  %m = call i32 @_Z30sub_group_clustered_reduce_addij(i32 %id, i32 1)
  %n = call i64 @_Z12get_local_idj(i32 poison)
  %o = call ptr addrspace(3) @__to_local(ptr null)
  call void @sink(i32 %a, i32 %b, ptr addrspace(1) %c, ptr addrspace(1) %d, i32 %e, i32 %f, i32 %g, i32 %h, i32 %i, i32 %j, i32 %k, i32 %l, i32 %m, i64 %n, ptr addrspace(3) %o)
  ret void
}

declare void @sink(i32, i32, ptr addrspace(1), ptr addrspace(1), i32, i32, i32, i32, i32, i32, i32, i32, i32, i64, ptr addrspace(3))
declare i32 @__write_pipe_2(ptr addrspace(1), ptr, i32, i32)
declare i32 @__write_pipe_4(ptr addrspace(1), ptr addrspace(1), i32, ptr, i32, i32)
declare ptr addrspace(1) @__reserve_write_pipe(ptr addrspace(1), i32, i32, i32)
declare ptr addrspace(1) @__work_group_reserve_write_pipe(ptr addrspace(1), i32, i32, i32)
declare ptr addrspace(3) @__to_local(ptr)
declare i32 @_Z22get_sub_group_local_idv()
declare i64 @_Z12get_local_idj(i32)
declare i32 @_Z21work_group_reduce_addi(i32)
declare i32 @_Z20work_group_broadcastim(i32, i64)
declare i32 @_Z19sub_group_broadcastij(i32, i32)
declare i32 @_Z21sub_group_shuffle_xorij(i32, i32)
declare i32 @_Z26sub_group_clustered_rotateiij(i32, i32, i32)
declare i32 @_Z30sub_group_clustered_reduce_addij(i32, i32)
