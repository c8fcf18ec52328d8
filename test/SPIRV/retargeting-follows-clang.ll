; The result has the conventions that clang gives AMDGPU code, which the back
; end, the runtime and a library each rely on.

; RUN: %retarget -S < %s -o %t.ll
; RUN: FileCheck %s --check-prefixes=CHECK,%{19-or-21} < %t.ll
; RUN: %waveopt -mcpu=gfx1100 -passes='wave-lower-retarget<wave64>' -S %s \
; RUN:   | FileCheck %s --check-prefix=MCPU
; A second run changes nothing.
; RUN: %retarget -S < %t.ll | diff %t.ll -

target triple = "spir64-unknown-unknown"

; CHECK: target datalayout = "{{.*}}-A5-G1
; CHECK: target triple = "amdgcn-amd-amdhsa"
; CHECK: @table = protected addrspace(4) constant i32 1
; CHECK: @list = protected addrspace(1) global { ptr addrspace(4), ptr } { ptr addrspace(4) @table, ptr addrspacecast (ptr addrspace(1) @list to ptr) }
; CHECK: @shared = internal addrspace(3) global i32 undef
@table = addrspace(2) constant i32 1
@list = addrspace(1) global { ptr addrspace(2), ptr addrspace(4) } { ptr addrspace(2) @table, ptr addrspace(4) addrspacecast (ptr addrspace(1) @list to ptr addrspace(4)) }
@shared = internal addrspace(3) global i32 undef

; CHECK-LABEL: define protected amdgpu_kernel void @any_size(ptr addrspace(4) byref([2 x i64]) align 8 %value)
; CHECK-SAME: [[ANY:#[0-9]+]]
; CHECK: [[COPY:%.*]] = alloca [2 x i64], align 8, addrspace(5)
; CHECK: call void @llvm.memcpy.p5.p4.i64(ptr addrspace(5) align 8 [[COPY]], ptr addrspace(4) align 8 %value, i64 16
; CHECK: call void @helper(ptr addrspace(5) byval([2 x i64])
define spir_kernel void @any_size(ptr writeonly byval([2 x i64]) align 8 %value) {
  call spir_func void @helper(ptr nonnull byval([2 x i64]) %value)
  ret void
}

; CHECK-LABEL: define protected amdgpu_kernel void @fixed_size(ptr addrspace(1) %pipe)
; CHECK-SAME: [[FIXED:#[0-9]+]]
; CHECK: %own = alloca i32, align 4, addrspace(5)
; CHECK: call void @llvm.lifetime.start.p5({{.*}}ptr addrspace(5) %own)
; CHECK: call void @llvm.memcpy.p0.p4.i64(
; CHECK: store i32 0, ptr addrspacecast (ptr addrspace(3) @shared to ptr)
; CHECK: call void @_Z7libraryPU3AS4Ki(ptr addrspace(4) @table)
; LLVM19: call void @_Z7libraryPU3AS0Ki(ptr %
; LLVM21: call void @_Z7libraryPKi(ptr %
define spir_kernel void @fixed_size(target("spirv.Pipe", 0) %pipe) !reqd_work_group_size !0 {
  %own = alloca i32
  call void @llvm.lifetime.start.p0(i64 4, ptr %own)
  call void @llvm.memcpy.p0.p2.i64(ptr %own, ptr addrspace(2) @table, i64 4, i1 false)
  store i32 0, ptr addrspace(4) addrspacecast (ptr addrspace(3) @shared to ptr addrspace(4))
  call spir_func void @_Z7libraryPU3AS2Ki(ptr addrspace(2) @table)
  %generic = addrspacecast ptr %own to ptr addrspace(4)
  call spir_func void @_Z7libraryPU3AS4Ki(ptr addrspace(4) %generic)
  ret void
}

; CHECK: define hidden void @helper(ptr addrspace(5) byval([2 x i64]) %value) [[HELPER:#[0-9]+]]
define spir_func void @helper(ptr nonnull byval([2 x i64]) %value) {
  ret void
}

declare spir_func void @_Z7libraryPU3AS2Ki(ptr addrspace(2))
declare spir_func void @_Z7libraryPU3AS4Ki(ptr addrspace(4))

; CHECK: [[ANY]] = { convergent "amdgpu-flat-work-group-size"="1,256" "target-cpu"="gfx90a" }
; CHECK: [[FIXED]] = { convergent "amdgpu-flat-work-group-size"="512,512" "target-cpu"="gfx90a" }
; CHECK: [[HELPER]] = { convergent "target-cpu"="gfx90a" }
; CHECK: !"amdhsa_code_object_version"
; MCPU: "target-cpu"="gfx1100" "target-features"="+wavefrontsize64"

!0 = !{i32 16, i32 8, i32 4}
