; AMDGPU's library-call simplifier puts the packet size into the name. IR that
; has been through it must still be lowered, with that size.

; RUN: %lower -mcpu=gfx90a %s | FileCheck %s --implicit-check-not=@__

; CHECK: atomicrmw add
; CHECK: load i16, ptr %packet
; CHECK: store i8 {{.*}}, ptr %packet
define amdgpu_kernel void @renamed(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(1) %id, ptr %packet) {
  call i32 @__write_pipe_2_2(ptr addrspace(1) %out, ptr %packet)
  call i32 @__read_pipe_4_1(ptr addrspace(1) %in, ptr addrspace(1) %id, i32 0, ptr %packet)
  ret void
}

declare i32 @__write_pipe_2_2(ptr addrspace(1), ptr)
declare i32 @__read_pipe_4_1(ptr addrspace(1), ptr addrspace(1), i32, ptr)
