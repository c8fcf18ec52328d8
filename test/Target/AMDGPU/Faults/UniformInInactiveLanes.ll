; The inactive lanes of %filled hold 0, yet LLVM 22 takes it for uniform and drops
; the swap of the wave's halves. LLVM 19 keeps the swap.
; When this test fails on LLVM 22, the work-around can go.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=+wavefrontsize64 < %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,%{19-or-22}

; CHECK-LABEL: {{^}}k:
; LLVM19: v_permlane64_b32
; LLVM22-NOT: v_permlane
; CHECK: global_store_b32

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %uniform) {
  %filled = call i32 @llvm.amdgcn.set.inactive(i32 %uniform, i32 0)
  %swapped = call i32 @llvm.amdgcn.permlane64(i32 %filled)
  %result = call i32 @llvm.amdgcn.strict.wwm(i32 %swapped)
  store i32 %result, ptr addrspace(1) %out
  ret void
}
