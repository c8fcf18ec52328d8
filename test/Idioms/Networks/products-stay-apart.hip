// HIP lets a product fuse with a sum. Through shared memory it could not, so it still must not.
// REQUIRES: hip
// RUN: %{hip-gfx90a} -O3 -fpass-plugin=%plugin -S %s -o - \
// RUN:   | FileCheck %s --implicit-check-not=v_fma --implicit-check-not=v_pk_fma
#include <hip/hip_runtime.h>

// CHECK-LABEL: {{^}}dot:
// CHECK: v_mul_f32
// CHECK: v_add_f32_dpp
extern "C" __global__ void dot(float *a, const float *b) {
  extern __shared__ float sums[];
  sums[threadIdx.x] = a[threadIdx.x] * b[threadIdx.x];
  __syncthreads();
  for (unsigned d = blockDim.x / 2; d > 0; d /= 2) {
    if (threadIdx.x < d)
      sums[threadIdx.x] += sums[threadIdx.x + d];
    __syncthreads();
  }
  if (threadIdx.x == 0)
    *a = sums[0];
}
