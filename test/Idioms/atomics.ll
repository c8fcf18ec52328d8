; RUN: %waveopt -passes=wave-lower-idioms -S %s | FileCheck %s --check-prefixes=CHECK,EXACT
; RUN: %waveopt -passes='wave-lower-idioms<combine-float-atomics>' -S %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,FLOATS
; RUN: %waveopt -passes='wave-lower-idioms<no-idioms>' -S %s | not grep update.dpp

target triple = "amdgcn-amd-amdhsa"

; The one update keeps the order, the scope and the metadata.
; CHECK-LABEL: @by_all(
; CHECK-NOT: set.inactive
; CHECK: update.dpp
; CHECK: atomicrmw add {{.*}} syncscope("agent") acq_rel, align 4, !amdgpu.no.remote.memory
; CHECK-NOT: atomicrmw
define amdgpu_kernel void @by_all(ptr addrspace(1) %cell) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  atomicrmw add ptr addrspace(1) %cell, i32 %id syncscope("agent") acq_rel, !amdgpu.no.remote.memory !{}
  ret void
}

; CHECK-LABEL: @by_some(
; CHECK: [[FEW:%.*]] = icmp ule i32 %{{.*}}, 3
; CHECK: br i1 [[FEW]]
; CHECK: atomicrmw umax {{.*}}, i32 %id
; CHECK: set.inactive
; CHECK: atomicrmw umax
define amdgpu_kernel void @by_some(ptr addrspace(3) %cell) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %odd = trunc i32 %id to i1
  br i1 %odd, label %update, label %end
update:
  atomicrmw umax ptr addrspace(3) %cell, i32 %id monotonic
  br label %end
end:
  ret void
}

; CHECK-LABEL: @floats(
; EXACT-NOT: update.dpp
; FLOATS: update.dpp
; CHECK: atomicrmw fadd
define amdgpu_kernel void @floats(ptr addrspace(1) %cell) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x = uitofp i32 %id to float
  atomicrmw fadd ptr addrspace(1) %cell, float %x monotonic
  ret void
}

; CHECK-LABEL: @left_alone(
; CHECK-NOT: update.dpp
; CHECK: ret void
define amdgpu_kernel void @left_alone(ptr addrspace(1) %cell, ptr %generic, float %x) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  atomicrmw volatile add ptr addrspace(1) %cell, i32 %id monotonic
  atomicrmw xchg ptr addrspace(1) %cell, i32 %id monotonic
  atomicrmw add ptr %generic, i32 %id monotonic
  %short = trunc i32 %id to i16
  atomicrmw add ptr addrspace(1) %cell, i16 %short monotonic
  %product = fmul contract float %x, %x
  atomicrmw add ptr addrspace(1) %cell, i32 %id monotonic
  %fused = fadd contract float %product, %x
  store float %fused, ptr %generic
  ret void
}

attributes #0 = { "target-cpu"="gfx90a" }
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdgpu_printf_kind", !"hostcall"}
