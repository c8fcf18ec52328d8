; A pair of 16-bit floats is added by one instruction where the chip has it.
; DEFINE: %{lower} = %waveopt -mtriple=amdgcn-amd-amdhsa -passes='wave-lower<memory=device>' %s
; RUN: %{lower} -mcpu=gfx942 | llc | FileCheck %s --check-prefixes=HALF,BFLOAT
; RUN: %{lower} -mcpu=gfx1200 | llc | FileCheck %s --check-prefixes=HALF,BFLOAT
; RUN: %{lower} -mcpu=gfx90a | llc | FileCheck %s --check-prefixes=HALF,LOOP
; RUN: %if llvm-22 %{ %waveopt -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -passes=wave-lower %s \
; RUN:   | llc -mcpu=sm_90 | FileCheck %s --check-prefix=PTX %}

; HALF: global_atomic_pk_add_f16
; BFLOAT: global_atomic_pk_add_bf16
; LOOP: global_atomic_cmpswap
; PTX: atom.relaxed.gpu.add.noftz.f16x2
; PTX: atom.relaxed.gpu.add.noftz.bf16x2
define void @f(ptr addrspace(1) %p, <2 x half> %h, <2 x bfloat> %b) {
  call <2 x half> @_Z21__spirv_AtomicFAddEXTPU3AS1Dv2_DhiiS_(ptr addrspace(1) %p, i32 1, i32 0, <2 x half> %h)
  call <2 x bfloat> @_Z21__spirv_AtomicFAddEXTPU3AS1Dv2_DF16biiS_(ptr addrspace(1) %p, i32 1, i32 0, <2 x bfloat> %b)
  ret void
}

declare <2 x half> @_Z21__spirv_AtomicFAddEXTPU3AS1Dv2_DhiiS_(ptr addrspace(1), i32, i32, <2 x half>)
declare <2 x bfloat> @_Z21__spirv_AtomicFAddEXTPU3AS1Dv2_DF16biiS_(ptr addrspace(1), i32, i32, <2 x bfloat>)
