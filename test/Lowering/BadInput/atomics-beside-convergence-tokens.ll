; Combining an atomic across the wave would mix uncontrolled convergent calls
; into a function that has tokens.

; RUN: %for_gfx90a %s | %waveopt -passes=wave-lower,verify -S | FileCheck %s

; CHECK: atomicrmw add ptr addrspace(1) %p, i32 %id
define amdgpu_kernel void @k(ptr addrspace(1) %p) convergent {
  %token = call token @llvm.experimental.convergence.entry()
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1) %p, i32 %id)
  ret void
}

declare i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1), i32)
