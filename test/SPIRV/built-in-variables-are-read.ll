; SYCL reads the work-item's ids from variables: whole, one element at a time,
; or, after the optimiser, as a part of an element.

; REQUIRES: simulator
; RUN: %waveopt -mcpu=gfx1100 -passes=wave-lower %s -o %t.bc
; RUN: clang -target amdgcn-amd-amdhsa -mcpu=gfx1100 -nogpulib %t.bc -o %t.hsaco
; RUN: wavelower-sim %t.hsaco --kernel k --global 6,5,4 --local 3,5,2 \
; RUN:   --offset 10,8589934612,30 --arg zero:u64:12 --arg i32:1 --print 0 | FileCheck %s
; CHECK: arg 0: 15 8589934616 33 2 5 2 4 29 536870912 0 0 0

; RUN: %waveopt -passes='wave-lower<skip=work-item>' -mcpu=gfx1100 -S %s \
; RUN:   | FileCheck %s --check-prefix=SKIPPED
; SKIPPED: load <3 x i64>, ptr addrspace(1) @__spirv_BuiltInGlobalInvocationId

target triple = "amdgcn-amd-amdhsa"

@__spirv_BuiltInGlobalInvocationId = external addrspace(1) constant <3 x i64>
@__spirv_BuiltInGlobalLinearId = external addrspace(1) constant i64
@__spirv_BuiltInWorkgroupSize = external addrspace(1) constant <3 x i64>
@__spirv_BuiltInGlobalSize = external addrspace(1) constant <3 x i64>
@__spirv_BuiltInSubgroupLocalInvocationId = external addrspace(1) constant i32
@__spirv_BuiltInSubgroupEqMask = external addrspace(1) constant <4 x i32>

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %dimension) {
  %linear = load i64, ptr addrspace(1) @__spirv_BuiltInGlobalLinearId
  %is_last = icmp eq i64 %linear, 119
  br i1 %is_last, label %record, label %done

record:
  %ids = load <3 x i64>, ptr addrspace(1) @__spirv_BuiltInGlobalInvocationId
  store <3 x i64> %ids, ptr addrspace(1) %out, align 8

  %depth = load i64, ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(1) @__spirv_BuiltInWorkgroupSize to ptr), i64 16)
  call void @put(ptr addrspace(1) %out, i32 3, i64 %depth)

  %generic = addrspacecast ptr addrspace(1) @__spirv_BuiltInGlobalSize to ptr
  %chosen = getelementptr i64, ptr %generic, i32 %dimension
  %height = load i64, ptr %chosen
  call void @put(ptr addrspace(1) %out, i32 4, i64 %height)

  %high = load i32, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @__spirv_BuiltInGlobalInvocationId, i64 12)
  %high.wide = zext i32 %high to i64
  call void @put(ptr addrspace(1) %out, i32 5, i64 %high.wide)

  %after = getelementptr i8, ptr %chosen, i64 8
  %last_size = load i64, ptr %after
  call void @put(ptr addrspace(1) %out, i32 6, i64 %last_size)

  %lane = load i32, ptr addrspace(1) @__spirv_BuiltInSubgroupLocalInvocationId
  %lane.wide = zext i32 %lane to i64
  call void @put(ptr addrspace(1) %out, i32 7, i64 %lane.wide)

  %mask = load <4 x i32>, ptr addrspace(1) @__spirv_BuiltInSubgroupEqMask
  %mask.wide = zext <4 x i32> %mask to <4 x i64>
  %tail = getelementptr i64, ptr addrspace(1) %out, i32 8
  store <4 x i64> %mask.wide, ptr addrspace(1) %tail, align 8
  br label %done

done:
  ret void
}

define internal void @put(ptr addrspace(1) %out, i32 %index, i64 %value) {
  %address = getelementptr i64, ptr addrspace(1) %out, i32 %index
  store i64 %value, ptr addrspace(1) %address
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 500}
