; ROCm defines the commit functions with an integer id, where clang passes a
; pointer. Such a call has no called function as far as LLVM is concerned.

; RUN: %lower -mcpu=gfx90a %s | FileCheck %s --implicit-check-not=@__commit

define internal void @__commit_write_pipe(ptr addrspace(1) %pipe, i64 %id, i64 %size, i64 %align) {
  ret void
}

; CHECK-LABEL: @caller(
; CHECK-NEXT: ret void
define void @caller(ptr addrspace(1) %pipe, ptr addrspace(1) %id) {
  call void @__commit_write_pipe(ptr addrspace(1) %pipe, ptr addrspace(1) %id, i32 4, i32 4)
  ret void
}
