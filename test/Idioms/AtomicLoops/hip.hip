// The double add of CUDA's programming guide, and an integer one, as HIP compiles them.
// REQUIRES: hip
// RUN: %{hip-gfx90a} -O3 -fpass-plugin=%plugin -S %s -o - | FileCheck %s --implicit-check-not=cmpst \
// RUN:   --implicit-check-not=cmpswap
#include <hip/hip_runtime.h>

// CHECK-LABEL: {{^}}add:
// CHECK: v_mul_f64
// CHECK: ds_add_rtn_f64
extern "C" __global__ void add(double *values) {
  __shared__ unsigned long long sum;
  double value = values[threadIdx.x] * values[0];
  unsigned long long old = sum, assumed;
  do {
    assumed = old;
    old = atomicCAS(&sum, assumed, __double_as_longlong(value + __longlong_as_double(assumed)));
  } while (assumed != old);
  values[threadIdx.x] = __longlong_as_double(old);
}

// The wave then makes one update.
// CHECK-LABEL: {{^}}count:
// CHECK: v_add_u32_dpp
// CHECK: global_atomic_add
extern "C" __global__ void count(int *total, const int *values) {
  int value = values[threadIdx.x], old = *total, assumed;
  do {
    assumed = old;
    old = atomicCAS(total, assumed, assumed + value);
  } while (assumed != old);
}
