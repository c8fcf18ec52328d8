// A HIP file is measured against the same clang without the plugin, and only
// HIP's targets apply to it.
//
// REQUIRES: simulator, hip, rocm
// DEFINE: %{run} = wavelower-bench --rocm %rocm_libs --chip gfx90a --timing-runs 0 -q %s
// RUN: %{run} | FileCheck %s --implicit-check-not="Executed, any kernel"
// CHECK: For HIP, ROCm means the same clang
// CHECK: Executed, any HIP kernel
// CHECK: Kernel Results {{.*}} Atomics Round trips
// CHECK: _Z6gatherIfEvPT_ same {{.*}}x 0/0 1/1
//
// RUN: %{run} --chip gfx1100 --format json | FileCheck %s --check-prefix=JSON
// JSON: "version": 1
// JSON: "chip": "gfx90a"
// JSON: "waves": 2
// JSON: "lds_round_trips": 2
// JSON: "language": "hip"
// JSON: "chip": "gfx1100"
// JSON: "waves": 4

// bench: kernel gather
// bench: global 128
// bench: local wave
// bench: buffer f32 128 fill=0..31

#include <hip/hip_runtime.h>

template <class T> __global__ void gather(T *data) {
  T &own = data[blockIdx.x * blockDim.x + threadIdx.x];
  T value = __shfl(own, (int)own);
  __syncthreads();
  own = value;
}
template __global__ void gather(float *);
