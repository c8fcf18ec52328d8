// Kernels that do little but shuffle floats. None has launch bounds.
//
// bench: global 1024
// bench: local 256
// bench: buffer f32 1024 fill=-1..1
// bench: buffer f32 1024

#include <hip/hip_runtime.h>
#include <hip/hip_cooperative_groups.h>

namespace cg = cooperative_groups;

extern "C" __global__ void xor_sum_32(const float *in, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = in[i];
#pragma unroll
  for (int mask = 16; mask > 0; mask >>= 1)
    sum += __shfl_xor(sum, mask, 32);
  out[i] = sum;
}

extern "C" __global__ void xor_max(const float *in, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float largest = in[i];
  for (int mask = warpSize / 2; mask > 0; mask /= 2)
    largest = fmaxf(largest, __shfl_xor(largest, mask));
  out[i] = largest;
}

__device__ float warp_sum(float value) {
  for (int offset = warpSize / 2; offset > 0; offset /= 2)
    value += __shfl_down(value, offset);
  return value;
}

extern "C" __global__ void down_sum(const float *in, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = warp_sum(in[i]);
  if (threadIdx.x % warpSize == 0)
    out[i / warpSize] = sum;
}

extern "C" __global__ void block_sum(const float *in, float *out) {
  __shared__ float partial[32];
  int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize;
  float sum = warp_sum(in[blockIdx.x * blockDim.x + threadIdx.x]);
  if (lane == 0)
    partial[warp] = sum;
  __syncthreads();
  if (warp == 0) {
    sum = warp_sum(lane < blockDim.x / warpSize ? partial[lane] : 0);
    if (lane == 0)
      out[blockIdx.x] = sum;
  }
}

extern "C" __global__ void tile_sum(const float *in, float *out) {
  auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = in[i];
  for (int offset = tile.size() / 2; offset > 0; offset /= 2)
    sum += tile.shfl_down(sum, offset);
  if (tile.thread_rank() == 0)
    out[i / 32] = sum;
}
