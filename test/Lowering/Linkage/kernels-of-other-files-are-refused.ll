; A kernel's arguments count as uniform where its module never calls it, so no link
; may inline it into another module's kernel. A real call of it crashes clang 19.

; RUN: %for_gfx90a %s | not %waveopt -passes=wave-lower-prepare -disable-output 2>&1 | FileCheck %s

; CHECK: in 'outer': cannot call the kernel 'inner' of another file
define amdgpu_kernel void @outer(i32 %x) {
  call void @inner(i32 %x)
  ret void
}

declare amdgpu_kernel void @inner(i32)
