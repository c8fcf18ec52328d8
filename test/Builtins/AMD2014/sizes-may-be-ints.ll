; AMD's library takes a packet's size and alignment as size_t, but its compiler
; passed the ints that clang gave it.

; RUN: %waveopt -S -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -passes=wave-lower %s | FileCheck %s

; CHECK: atomicrmw add
; CHECK-NOT: __write_pipe
define amdgpu_kernel void @k(ptr addrspace(1) %pipe, ptr %packet) {
  call i32 @__write_pipe_internal_user(ptr addrspace(1) %pipe, ptr %packet, i32 12, i32 4)
  ret void
}

declare i32 @__write_pipe_internal_user(ptr addrspace(1), ptr, i32, i32)
