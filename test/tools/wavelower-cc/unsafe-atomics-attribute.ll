; Clang 19 records -munsafe-fp-atomics on each function. LLVM 22 drops that as it
; reads bitcode, so the driver has to carry it over, and only where it was.

; DEFINE: %{cc} = wavelower-cc -mcpu=gfx1100 -S -o -
; RUN: %{cc} %s | FileCheck %s
; RUN: opt %s -o %t.bc && %{cc} %t.bc | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: marked:
; CHECK-NOT: cmpswap
; CHECK: global_atomic_add_f32
; CHECK-NOT: cmpswap
; CHECK: global_atomic_add_f32
define void @marked(ptr addrspace(1) %a, ptr addrspace(1) %b, float %x) #0 {
  call float @__spirv_AtomicFAddEXT(ptr addrspace(1) %a, i32 1, i32 0, float %x)
  atomicrmw fadd ptr addrspace(1) %b, float %x syncscope("agent") monotonic
  ret void
}

; CHECK-LABEL: plain:
; CHECK: global_atomic_cmpswap_b32
define void @plain(ptr addrspace(1) %a, float %x) {
  call float @__spirv_AtomicFAddEXT(ptr addrspace(1) %a, i32 1, i32 0, float %x)
  ret void
}

declare float @__spirv_AtomicFAddEXT(ptr addrspace(1), i32, i32, float)

attributes #0 = { "amdgpu-unsafe-fp-atomics"="true" }
