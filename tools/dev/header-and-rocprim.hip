// The same sums through wavelower/device.hpp and through rocPRIM, for wavelower-bench.
// docs/device-header.md has the command. Only rocPRIM is told the size of a block.
//
// bench: global 1024
// bench: local 256
// bench: buffer i64 1024
// bench: buffer i64 1024

#include "../wavelower-bench/hip-kernels/others/rocprim.hip"
#include <rocprim/warp/warp_scan.hpp>
#include <wavelower/device.hpp>

constexpr unsigned lanes = __AMDGCN_WAVEFRONT_SIZE;

template <class T> __device__ T block_reduce_for_first(T x) {
  rocprim::block_reduce<T, threads>().reduce(x, x);
  return x;
}

template <class T> __device__ T block_reduce(T x) {
  __shared__ T total;
  x = block_reduce_for_first(x);
  if (threadIdx.x == 0)
    total = x;
  __syncthreads();
  return total;
}

template <class T> __device__ T block_scan(T x) {
  rocprim::block_scan<T, threads>().inclusive_scan(x, x);
  return x;
}

template <class T> __device__ T warp_reduce(T x) {
  using Reduce = rocprim::warp_reduce<T, lanes, /*UseAllReduce=*/true>;
  __shared__ typename Reduce::storage_type storage[threads / lanes];
  Reduce().reduce(x, x, storage[threadIdx.x / lanes]);
  return x;
}

template <class T> __device__ T warp_scan(T x) {
  using Scan = rocprim::warp_scan<T, lanes>;
  __shared__ typename Scan::storage_type storage[threads / lanes];
  Scan().inclusive_scan(x, x, storage[threadIdx.x / lanes]);
  return x;
}

#define KERNEL(NAME, T, BOUNDS, FOLD, STORES)                                                      \
  extern "C" __global__ BOUNDS WAVELOWER_NO_IDIOMS void NAME##_##T(const T *in, T *out) {          \
    unsigned i = blockIdx.x * threads + threadIdx.x;                                               \
    T x = in[i];                                                                                   \
    x = FOLD;                                                                                      \
    if (STORES)                                                                                    \
      out[i] = x;                                                                                  \
  }
#define PAIR(NAME, T, OURS, STORES)                                                                \
  KERNEL(header_##NAME, T, , wavelower::OURS(x, wavelower::plus{}), STORES)                        \
  KERNEL(rocprim_##NAME, T, __launch_bounds__(threads), NAME(x), STORES)
#define PAIRS(T)                                                                                   \
  PAIR(block_reduce, T, block::reduce, true)                                                       \
  PAIR(block_reduce_for_first, T, block::reduce, threadIdx.x == 0)                                 \
  PAIR(block_scan, T, block::inclusive_scan, true)                                                 \
  PAIR(warp_reduce, T, warp::reduce, true)                                                         \
  PAIR(warp_scan, T, warp::inclusive_scan, true)                                                   \
  KERNEL(no_fold, T, , x, true)

PAIRS(int)
PAIRS(float)
PAIRS(double)
