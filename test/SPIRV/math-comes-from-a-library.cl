// OpenCL.std is not ours. With OpenCL's names a library supplies it, provided
// that the address spaces in those names are AMDGPU's.

// REQUIRES: simulator, llvm-spirv, libclc, llvm-22
// RUN: %spircl %s -o %t.bc
// RUN: llvm-spirv-15 %t.bc -o %t.spv
// RUN: llvm-spirv-15 -r --spirv-target-env=CL2.0 %t.spv -o %t.spir.bc
// RUN: %retarget %t.spir.bc -o %t.amdgpu.bc
// RUN: %compileir -O2 %t.amdgpu.bc -o %t.hsaco \
// RUN:   -Xclang -mlink-builtin-bitcode -Xclang %libclc
// RUN: wavelower-sim %t.hsaco --kernel k --global 2 --local 2 --arg zero:f32:4 \
// RUN:   --arg values:f32:1.25,2.5,3,4 --print 0 | FileCheck %s
// CHECK: arg 0: 0.75 0.75 2 2

// Under SPIR-V's names nothing defines it, and the link says so.
// RUN: llvm-spirv-15 -r --spirv-target-env=SPV-IR %t.spv -o %t.spir.bc
// RUN: %retarget %t.spir.bc -o %t.amdgpu.bc
// RUN: not %compileir -O2 %t.amdgpu.bc -o %t.hsaco 2>&1 | FileCheck --check-prefix=LINK %s
// LINK: undefined hidden symbol: __spirv_ocl_

kernel void k(global float *out, constant float *in) {
  size_t i = get_global_id(0);
  float2 pair = vload2(0, in);
  float whole;
  out[i] = work_group_reduce_add(fract(i ? pair.y : pair.x, &whole));
  out[2 + i] = work_group_reduce_max(whole);
}
