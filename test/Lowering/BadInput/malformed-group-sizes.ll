; A size that cannot be read, or that no launch can have, proves nothing. Taking
; it for one wave would silently drop the barrier.

; RUN: %lower -mcpu=gfx90a %s | FileCheck %s

; CHECK-LABEL: @zero(
; CHECK: call void @llvm.amdgcn.s.barrier
define amdgpu_kernel void @zero(ptr addrspace(1) %p) !reqd_work_group_size !{i32 0, i32 1, i32 1} {
  %x = load i32, ptr addrspace(1) %p
  call i32 @_Z20work_group_broadcastim(i32 %x, i64 0)
  ret void
}

; CHECK-LABEL: @product_wraps(
; CHECK: call void @llvm.amdgcn.s.barrier
define amdgpu_kernel void @product_wraps(ptr addrspace(1) %p) !reqd_work_group_size !{i32 65536, i32 65536, i32 1} {
  %y = load i32, ptr addrspace(1) %p
  call i32 @_Z20work_group_broadcastim(i32 %y, i64 0)
  ret void
}

; CHECK-LABEL: @not_numbers(
; CHECK: call void @llvm.amdgcn.s.barrier
define amdgpu_kernel void @not_numbers(ptr addrspace(1) %p) !reqd_work_group_size !{!"1", null, float 1.0} {
  %z = load i32, ptr addrspace(1) %p
  call i32 @_Z20work_group_broadcastim(i32 %z, i64 0)
  ret void
}

; CHECK-LABEL: @reversed_range(
; CHECK: call void @llvm.amdgcn.s.barrier
define amdgpu_kernel void @reversed_range(ptr addrspace(1) %p) "amdgpu-flat-work-group-size"="256,1" {
  %w = load i32, ptr addrspace(1) %p
  call i32 @_Z20work_group_broadcastim(i32 %w, i64 0)
  ret void
}

declare i32 @_Z20work_group_broadcastim(i32, i64)
