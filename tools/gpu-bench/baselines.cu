//===- baselines.cu - What timed.cl is measured against -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

constexpr unsigned GroupSize = 256;

using Index = unsigned long long;

struct Pipe {
  Index Read, Write, Capacity, Padding[13];
  unsigned Packets[1];
};

static __device__ unsigned globalId() {
  return blockIdx.x * GroupSize + threadIdx.x;
}

/// The device libraries' way: one lane of each warp moves the index with a
/// compare-and-swap loop. Returns the lane's slot, or null if there is none.
static __device__ unsigned *claim(Pipe *P, Index *Own, Index Limit) {
  unsigned Lanes = __activemask(), First = __ffs(Lanes) - 1;
  unsigned Rank = __popc(Lanes & ((1U << threadIdx.x % 32) - 1));
  Index Start = 0;
  if (Rank == 0) {
    Start = *static_cast<volatile Index *>(Own);
    for (Index Seen;
         (Seen = atomicCAS(Own, Start, min(Start + __popc(Lanes), Limit))) !=
         Start;)
      Start = Seen;
  }
  Index Claimed = __shfl_sync(Lanes, Start, First) + Rank;
  return Claimed < Limit ? &P->Packets[Claimed % P->Capacity] : nullptr;
}

extern "C" __global__ void pipe_write(Pipe *P, unsigned *Data) {
  unsigned Packet = Data[globalId()];
  if (unsigned *Slot = claim(P, &P->Write, P->Read + P->Capacity))
    *Slot = Packet;
}

extern "C" __global__ void pipe_read(Pipe *P, unsigned *Data) {
  if (unsigned *Slot = claim(P, &P->Read, P->Write))
    Data[globalId()] = *Slot;
}

extern "C" __global__ void plain_store(Pipe *P, unsigned *Data) {
  P->Packets[globalId()] = Data[globalId()];
}

template <typename T, bool EndsWithBarrier = true, typename Collective>
static __device__ void inALoop(unsigned *Data, Collective Apply) {
  unsigned Seed = Data[globalId()];
  T Sum = 0;
#pragma unroll 4
  for (unsigned Round = 0; Round < 1000; ++Round) {
    Sum += Apply(static_cast<T>((Seed + Round) & 15), Round);
    // The next round reuses the shared memory.
    if (EndsWithBarrier)
      __syncthreads();
  }
  Data[globalId()] = Sum;
}

/// Unlike OpenCL's, CUB's result reaches only the first thread.
template <typename T> static __device__ void reduce(unsigned *Data) {
  using Reduce = cub::BlockReduce<T, GroupSize>;
  __shared__ typename Reduce::TempStorage Storage;
  inALoop<T>(Data,
             [&](T Value, unsigned) { return Reduce(Storage).Sum(Value); });
}

template <typename T> static __device__ void scan(unsigned *Data) {
  using Scan = cub::BlockScan<T, GroupSize, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ typename Scan::TempStorage Storage;
  inALoop<T>(Data, [&](T Value, unsigned) {
    Scan(Storage).InclusiveSum(Value, Value);
    return Value;
  });
}

extern "C" __global__ void reduce_int(unsigned *Data) { reduce<int>(Data); }
extern "C" __global__ void reduce_float(unsigned *Data) { reduce<float>(Data); }
extern "C" __global__ void scan_int(unsigned *Data) { scan<int>(Data); }
extern "C" __global__ void scan_float(unsigned *Data) { scan<float>(Data); }

/// The barrier that hands on the total also frees CUB's storage.
extern "C" __global__ void reduce_float_for_all(unsigned *Data) {
  using Reduce = cub::BlockReduce<float, GroupSize>;
  __shared__ Reduce::TempStorage Storage;
  __shared__ float Shared;
  inALoop<float, /*EndsWithBarrier=*/false>(Data, [&](float Value, unsigned) {
    float Total = Reduce(Storage).Sum(Value);
    if (threadIdx.x == 0)
      Shared = Total;
    __syncthreads();
    return Shared;
  });
}

extern "C" __global__ void broadcast_int(unsigned *Data) {
  __shared__ int Shared;
  inALoop<int>(Data, [&](int Value, unsigned Round) {
    if (threadIdx.x == Round % GroupSize)
      Shared = Value;
    __syncthreads();
    return Shared;
  });
}

extern "C" __global__ void reduce_float_for_first(unsigned *Data) {
  using Reduce = cub::BlockReduce<float, GroupSize>;
  __shared__ Reduce::TempStorage Storage;
  inALoop<float>(Data, [&](float Value, unsigned) {
    float Total = Reduce(Storage).Sum(Value);
    if (threadIdx.x == 0)
      static_cast<volatile unsigned *>(Data)[globalId()] =
          __float_as_uint(Total);
    return 0.0F;
  });
}
