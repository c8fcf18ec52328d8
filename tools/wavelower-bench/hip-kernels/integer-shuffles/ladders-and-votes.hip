// Kernels that do little but shuffle integers or vote. None has launch bounds.
//
// bench: global 1024
// bench: local 256
// bench: buffer i32 1024 fill=-1000..1000
// bench: buffer i32 1024

#include <hip/hip_runtime.h>

extern "C" __global__ void up_scan(const int *in, int *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % warpSize;
  int sum = in[i];
  for (int offset = 1; offset < warpSize; offset *= 2) {
    int below = __shfl_up(sum, offset);
    if (lane >= offset)
      sum += below;
  }
  out[i] = sum;
}

extern "C" __global__ void xor_min(const int *in, int *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int least = in[i];
  for (int mask = warpSize / 2; mask > 0; mask /= 2)
    least = min(least, __shfl_xor(least, mask));
  out[i] = least;
}

extern "C" __global__ void down_count(const int *in, int *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int sum = in[i];
  for (int offset = warpSize / 2; offset > 0; offset /= 2)
    sum += __shfl_down(sum, offset);
  if (threadIdx.x % warpSize == 0)
    out[i / warpSize] = sum;
}

extern "C" __global__ void block_count(const int *in, int *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = __syncthreads_count(in[i] > 0);
}

extern "C" __global__ void block_all(const int *in, int *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = __syncthreads_and(in[i] > -998);
}

extern "C" __global__ void block_any(const int *in, int *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = __syncthreads_or(in[i] > 997);
}
