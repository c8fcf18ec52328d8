// Kernels that have little or nothing to gain, and must not lose.
//
// bench: global 1024
// bench: local 256
// bench: buffer i32 1024 fill=0..1000
// bench: buffer i32 1024

#define HIP_ENABLE_WARP_SYNC_BUILTINS
#include <hip/hip_runtime.h>

extern "C" __global__ void no_shuffles(const int *in, int *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = 3 * in[i] + 1;
}

extern "C" __global__ void dpp_row_sum(const int *in, int *out) {
  constexpr int row_ror = 0x120;
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int sum = in[i];
  sum += __builtin_amdgcn_update_dpp(0, sum, row_ror + 8, 0xf, 0xf, true);
  sum += __builtin_amdgcn_update_dpp(0, sum, row_ror + 4, 0xf, 0xf, true);
  sum += __builtin_amdgcn_update_dpp(0, sum, row_ror + 2, 0xf, 0xf, true);
  sum += __builtin_amdgcn_update_dpp(0, sum, row_ror + 1, 0xf, 0xf, true);
  out[i] = sum;
}

extern "C" __global__ void gather(const int *in, int *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = __shfl(in[i], in[i] % warpSize);
}

extern "C" __global__ void histogram(const int *in, int *bins) {
  atomicAdd(&bins[in[blockIdx.x * blockDim.x + threadIdx.x] % 256], 1);
}

extern "C" __global__ void count_large(const int *in, int *count) {
  if (in[blockIdx.x * blockDim.x + threadIdx.x] > 500)
    atomicAdd(count, 1);
}

// One lane of each wave makes the atomic, so there is nothing to combine.
extern "C" __global__ void sum_then_atomic(const int *in, int *total) {
  int sum = in[blockIdx.x * blockDim.x + threadIdx.x];
  for (int offset = warpSize / 2; offset > 0; offset /= 2)
    sum += __shfl_down(sum, offset);
  if (threadIdx.x % warpSize == 0)
    atomicAdd(total, sum);
}

// The _sync shuffles came with HIP 6.2. Their check of the mask has to stay.
#if HIP_VERSION >= 60200000
extern "C" __global__ void xor_sum_sync(const int *in, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = in[i];
#pragma unroll
  for (int mask = 16; mask > 0; mask >>= 1)
    sum += __shfl_xor_sync(~0ull, sum, mask, 32);
  out[i] = sum;
}
#endif
