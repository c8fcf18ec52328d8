; SPIR-V's scopes have names that the AMDGPU back end does not know. And where
; llvm-spirv gives an atomic OpenCL's name, it drops the storage classes, so the
; atomic has to order them all.

; RUN: %retarget < %s | %waveopt -passes=wave-lower -S -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: llc %t.ll -o /dev/null

target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %p, ptr addrspace(3) %flag) {
  ; CHECK: atomicrmw add {{.*}} syncscope("agent") monotonic
  atomicrmw add ptr addrspace(1) %p, i32 1 syncscope("device") monotonic
  ; CHECK: cmpxchg {{.*}} syncscope("wavefront") acquire
  cmpxchg ptr addrspace(1) %p, i32 0, i32 1 syncscope("subgroup") acquire acquire
  ; CHECK: load atomic {{.*}} syncscope("workgroup") acquire
  load atomic i32, ptr addrspace(1) %p syncscope("work_group") acquire, align 4
  ; CHECK: store atomic {{.*}} syncscope("singlethread") release
  store atomic i32 1, ptr addrspace(1) %p syncscope("work_item") release, align 4
  ; CHECK: fence syncscope("agent") acq_rel
  fence syncscope("device") acq_rel
  ; CHECK: fence seq_cst
  fence syncscope("unheard-of") seq_cst
  ; CHECK: store atomic {{.*}} addrspace(3) {{.*}} syncscope("workgroup") release
  call spir_func void @_Z21atomic_store_explicitPU3AS3VU7_Atomicii12memory_order12memory_scope(ptr addrspace(3) %flag, i32 1, i32 3, i32 1)
  ret void
}

declare spir_func void @_Z21atomic_store_explicitPU3AS3VU7_Atomicii12memory_order12memory_scope(ptr addrspace(3), i32, i32, i32)

!spirv.Source = !{!0}
!0 = !{i32 3, i32 200000}
