; A kernel in another module may call an exported function, so this module's
; kernels say nothing about its group.

; RUN: %waveopt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -passes='wave-lower<keep-exported>' %s \
; RUN:   | FileCheck %s

; CHECK-LABEL: define i32 @exported(
; CHECK-COUNT-2: call void @llvm.amdgcn.s.barrier
define i32 @exported(i32 %x) {
  %r = call i32 @_Z20work_group_broadcastim(i32 %x, i64 0)
  ret i32 %r
}

define amdgpu_kernel void @one_wave() "amdgpu-flat-work-group-size"="64,64" {
  call i32 @exported(i32 1)
  ret void
}

declare i32 @_Z20work_group_broadcastim(i32, i64)
