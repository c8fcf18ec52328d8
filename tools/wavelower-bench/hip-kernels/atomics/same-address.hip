// Every thread updates one integer with a value of its own.
//
// bench: global 1024
// bench: local 256
// bench: buffer i32 1024 fill=0..1000
// bench: buffer i32 2

#include <hip/hip_runtime.h>

extern "C" __global__ void atomic_total(const int *in, int *total) {
  atomicAdd(total, in[blockIdx.x * blockDim.x + threadIdx.x]);
}

extern "C" __global__ void atomic_total_64(const unsigned *in, unsigned long long *total) {
  atomicAdd(total, (unsigned long long)in[blockIdx.x * blockDim.x + threadIdx.x]);
}

extern "C" __global__ void atomic_flags(const int *in, int *seen) {
  atomicOr(seen, 1 << in[blockIdx.x * blockDim.x + threadIdx.x] % 31);
}

extern "C" __global__ void atomic_shared_total(const int *in, int *total) {
  __shared__ int block_total;
  if (threadIdx.x == 0)
    block_total = 0;
  __syncthreads();
  atomicAdd(&block_total, in[blockIdx.x * blockDim.x + threadIdx.x]);
  __syncthreads();
  if (threadIdx.x == 0)
    atomicAdd(total, block_total);
}

// Each thread claims room for a few items, and marks the first.
//
// bench: kernel atomic_allocate
// bench: global 1024
// bench: local 256
// bench: buffer i32 1024 fill=1..4
// bench: buffer i32 1
// bench: buffer i32 4096 order=any
extern "C" __global__ void atomic_allocate(const int *sizes, int *used, int *owners) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  owners[atomicAdd(used, sizes[i])] = i + 1;
}
