; OpenCL forbids recursion, but IR can have it. The walks over the call graph
; must end, and a collective that may follow itself needs a barrier before it.

; RUN: %lower -mcpu=gfx90a %s | FileCheck %s --implicit-check-not=@_Z

; CHECK-LABEL: define internal i32 @even(
; CHECK: call void @llvm.amdgcn.s.barrier
; CHECK: store {{.*}} addrspace(3)
; CHECK: call void @llvm.amdgcn.s.barrier
; CHECK: call i32 @odd(
define internal i32 @even(i32 %x, i32 %depth) {
  %sum = call i32 @_Z21work_group_reduce_addi(i32 %x)
  %r = call i32 @odd(i32 %sum, i32 %depth)
  ret i32 %r
}

define internal i32 @odd(i32 %x, i32 %depth) {
  %more = icmp ne i32 %depth, 0
  br i1 %more, label %again, label %done
again:
  %less = sub i32 %depth, 1
  %r = call i32 @even(i32 %x, i32 %less)
  ret i32 %r
done:
  ret i32 %x
}

define amdgpu_kernel void @kernel(i32 %depth) {
  %id = call i32 @_Z22get_sub_group_local_idv()
  call i32 @even(i32 %id, i32 %depth)
  ret void
}

declare i32 @_Z21work_group_reduce_addi(i32)
declare i32 @_Z22get_sub_group_local_idv()
