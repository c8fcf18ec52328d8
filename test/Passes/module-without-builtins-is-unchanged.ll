; With nothing to lower we must not internalise, clean up or invalidate.

; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -O3 %s -o %t.ll
; RUN: %waveopt -S -mtriple=amdgcn-amd-amdhsa -O3 %s | diff - %t.ll
; RUN: %waveopt -mtriple=amdgcn-amd-amdhsa -disable-output -debug-pass-manager %s \
; RUN:   -passes='function(require<domtree>),wave-lower' 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=Invalidating

; CHECK: Running pass: {{.*}}WaveLowerPass

@shared = internal addrspace(3) global i32 undef

define void @uses_local_memory(i32 %x) noinline {
  store volatile i32 %x, ptr addrspace(3) @shared
  ret void
}

define amdgpu_kernel void @kernel(i32 %x) {
  call void @uses_local_memory(i32 %x)
  ret void
}
