; What cannot be retargeted gets a reason, not a module that fails later.

; RUN: split-file %s %t
; DEFINE: %{check} = 2>&1 -disable-output | FileCheck %s --check-prefix

; RUN: not %waveopt -passes=wave-lower-retarget %t/good.ll %{check}=NO-CHIP
; NO-CHIP: error: wave-lower-retarget: no chip is set; pass chip=NAME or -mcpu
; RUN: not %waveopt -passes='wave-lower-retarget<chip=x86>' %t/good.ll %{check}=CHIP
; CHIP: error: 'x86' is not an AMDGPU chip
; RUN: not %waveopt -passes='wave-lower-retarget<fast>' %t/good.ll %{check}=OPTION
; OPTION: error: wave-lower-retarget has no option 'fast'
; RUN: not %retarget -mtriple=spir %t/good.ll %{check}=TRIPLE
; TRIPLE: error: wave-lower-retarget: the module is for 'spir', not for spir64 or spirv64
; RUN: not %retarget %t/space.ll %{check}=SPACE
; SPACE: error: wave-lower-retarget: address space 12 has no counterpart on AMDGPU
; RUN: not %retarget %t/kernel.ll %{check}=KERNEL
; KERNEL: error: wave-lower-retarget: the kernel 'k' is not defined; link the modules first
; RUN: not %retarget %t/alias.ll %{check}=ALIAS
; ALIAS: error: wave-lower-retarget: aliases are not supported

;--- good.ll
target triple = "spir64"
define spir_kernel void @k() {
  ret void
}

;--- space.ll
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(12) %p) {
  store i32 0, ptr addrspace(12) %p
  ret void
}

;--- kernel.ll
target triple = "spir64"
declare spir_kernel void @k()

;--- alias.ll
target triple = "spir64"
@variable = addrspace(1) global i32 0
@alias = alias i32, ptr addrspace(1) @variable
