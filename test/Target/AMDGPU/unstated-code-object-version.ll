; A module that names no code object version gets the back end's, which is then
; recorded, so that no later tool can choose another.

; REQUIRES: simulator
; DEFINE: %{run} = wavelower-sim %t --kernel k --global 6 --local 6 --arg zero:i64:1 --print 0 \
; DEFINE:   | FileCheck %s
; RUN: %wavecl -w -mcpu=gfx90a -mcode-object-version=4 %s -o %t && %{run}
; RUN: %wavecl -w -mcpu=gfx90a -mcode-object-version=5 %s -o %t && %{run}
; RUN: %lower -mcpu=gfx90a --amdhsa-code-object-version=4 %s -o %t.ll
; RUN: %plaincl -w -mcpu=gfx90a -mcode-object-version=5 %t.ll -o %t && %{run}
; CHECK: arg 0: 6

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %size = call i64 @_Z15get_global_sizej(i32 0)
  store i64 %size, ptr addrspace(1) %out
  ret void
}

declare i64 @_Z15get_global_sizej(i32)
