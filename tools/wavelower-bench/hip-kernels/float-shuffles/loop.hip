// A block is one wave, and the loop's bound is known only at the launch.
//
// bench: global 256
// bench: local wave
// bench: buffer f32 256 fill=-1..1
// bench: buffer f32 8

#include <hip/hip_runtime.h>

extern "C" __global__ void down_loop(const float *in, float *out) {
  float sum = in[blockIdx.x * blockDim.x + threadIdx.x];
  for (int offset = blockDim.x / 2; offset > 0; offset /= 2)
    sum += __shfl_down(sum, offset);
  if (threadIdx.x == 0)
    out[blockIdx.x] = sum;
}
