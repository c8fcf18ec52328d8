; A built-in variable is not in memory, so only loads can be rewritten.

; RUN: not %waveopt -mcpu=gfx90a -passes=wave-lower -disable-output %s 2>&1 | FileCheck %s
; CHECK: in 'k': cannot lower __spirv_BuiltInWorkgroupId: only its elements can be loaded

target triple = "amdgcn-amd-amdhsa"

@__spirv_BuiltInWorkgroupId = external addrspace(1) constant <3 x i64>

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  store ptr addrspace(1) @__spirv_BuiltInWorkgroupId, ptr addrspace(1) %out
  ret void
}
