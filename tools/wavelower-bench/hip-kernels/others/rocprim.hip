// rocPRIM's collectives, which are also hipCUB's.
//
// bench: global 1024
// bench: local 256
// bench: buffer f32 1024 fill=-1..1
// bench: buffer f32 1024

#include <hip/hip_runtime.h>
// hip_fp16.h of HIP 5 expects these of clang's headers, and clang 22 has dropped them.
#if HIP_VERSION_MAJOR == 5
#define __llvm_amdgcn_rcp_f16(x) ((_Float16)1 / (x))
#define __llvm_amdgcn_rcp_2f16(x) ((_Float16)1 / (x).data)
#endif
#include <rocprim/config.hpp>
// rocPRIM 5.3 does not know that later chips have the moves of gfx10.
#if HIP_VERSION_MAJOR == 5 && (defined(__GFX11__) || defined(__GFX12__))
#undef ROCPRIM_NAVI
#define ROCPRIM_NAVI 1
#endif
#include <rocprim/block/block_reduce.hpp>
#include <rocprim/block/block_scan.hpp>
#include <rocprim/warp/warp_reduce.hpp>

constexpr int threads = 256;

extern "C" __global__ __launch_bounds__(threads) void rocprim_block_sum(const float *in,
                                                                        float *out) {
  float sum;
  rocprim::block_reduce<float, threads>().reduce(in[blockIdx.x * threads + threadIdx.x], sum);
  if (threadIdx.x == 0)
    out[blockIdx.x] = sum;
}

extern "C" __global__ __launch_bounds__(threads) void rocprim_block_scan(const unsigned *in,
                                                                         unsigned *out) {
  int i = blockIdx.x * threads + threadIdx.x;
  rocprim::block_scan<unsigned, threads>().inclusive_scan(in[i], out[i]);
}

extern "C" __global__ __launch_bounds__(threads) void rocprim_warp_sum(const float *in,
                                                                       float *out) {
  using Reduce = rocprim::warp_reduce<float, 32, true>;
  __shared__ Reduce::storage_type storage[threads / 32];
  int i = blockIdx.x * threads + threadIdx.x;
  Reduce().reduce(in[i], out[i], storage[threadIdx.x / 32]);
}
