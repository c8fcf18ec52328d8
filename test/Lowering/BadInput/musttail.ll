; A musttail call must be followed by its return, but its lowering need not be.

; RUN: %lower -mcpu=gfx90a %s | FileCheck %s --implicit-check-not=@_Z

; CHECK: @llvm.amdgcn.s.barrier
; CHECK: ret i32
define i32 @forwards(i32 %x) {
  %r = musttail call i32 @_Z21work_group_reduce_addi(i32 %x)
  ret i32 %r
}

declare i32 @_Z21work_group_reduce_addi(i32)
