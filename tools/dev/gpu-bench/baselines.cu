//===- baselines.cu - What timed.cl is measured against -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "wavelower/pipe.h"
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

using Index = unsigned long long;
using Pipe = WaveLowerPipeHeader;

static __device__ unsigned *packets(Pipe *P) {
  return reinterpret_cast<unsigned *>(reinterpret_cast<char *>(P) +
                                      WAVELOWER_PIPE_HEADER_SIZE);
}

constexpr unsigned UsualSize = 256;

template <unsigned GroupSize = UsualSize>
static __device__ unsigned globalId() {
  return blockIdx.x * GroupSize + threadIdx.x;
}

/// The device libraries' way: one lane of each warp moves the index with a
/// compare-and-swap loop. Returns the lane's slot, or null if there is none.
static __device__ unsigned *claim(Pipe *P, uint64_t *Moved, Index Limit) {
  auto *Own = reinterpret_cast<Index *>(Moved); // The type of atomicCAS.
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
  return Claimed < Limit ? &packets(P)[Claimed % P->Capacity] : nullptr;
}

extern "C" __global__ void pipe_write(Pipe *P, unsigned *Data) {
  unsigned Packet = Data[globalId()];
  if (unsigned *Slot = claim(P, &P->WriteIndex, P->ReadIndex + P->Capacity))
    *Slot = Packet;
}

extern "C" __global__ void pipe_read(Pipe *P, unsigned *Data) {
  if (unsigned *Slot = claim(P, &P->ReadIndex, P->WriteIndex))
    Data[globalId()] = *Slot;
}

extern "C" __global__ void plain_store(Pipe *P, unsigned *Data) {
  packets(P)[globalId()] = Data[globalId()];
}

template <typename T, unsigned GroupSize, bool EndsWithBarrier = true,
          typename Collective>
static __device__ void inALoop(unsigned *Data, Collective Apply) {
  unsigned Seed = Data[globalId<GroupSize>()];
  T Sum = 0;
#pragma unroll 4
  for (unsigned Round = 0; Round < 1000; ++Round) {
    Sum += Apply(static_cast<T>((Seed + Round) & 15), Round);
    // The next round reuses the shared memory.
    if (EndsWithBarrier)
      __syncthreads();
  }
  Data[globalId<GroupSize>()] = Sum;
}

/// Unlike OpenCL's, CUB's result reaches only the first thread.
template <typename T, unsigned GroupSize,
          cub::BlockReduceAlgorithm... Algorithm>
static __device__ void reduce(unsigned *Data) {
  using Reduce = cub::BlockReduce<T, GroupSize, Algorithm...>;
  __shared__ typename Reduce::TempStorage Storage;
  inALoop<T, GroupSize>(
      Data, [&](T Value, unsigned) { return Reduce(Storage).Sum(Value); });
}

template <typename T, unsigned GroupSize, cub::BlockScanAlgorithm... Algorithm>
static __device__ void scan(unsigned *Data) {
  using Scan = cub::BlockScan<T, GroupSize, Algorithm...>;
  __shared__ typename Scan::TempStorage Storage;
  inALoop<T, GroupSize>(Data, [&](T Value, unsigned) {
    Scan(Storage).InclusiveSum(Value, Value);
    return Value;
  });
}

#define KERNEL(NAME, SIZE, ...)                                                \
  extern "C" __global__ void __launch_bounds__(SIZE) NAME(unsigned *Data) {    \
    __VA_ARGS__(Data);                                                         \
  }

#define FOLDS(T, SIZE)                                                         \
  KERNEL(reduce_##T##_##SIZE, SIZE, reduce<T, SIZE>)                           \
  KERNEL(reduce_##T##_##SIZE##_commutative, SIZE,                              \
         reduce<T, SIZE, cub::BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY>)           \
  KERNEL(scan_##T##_##SIZE, SIZE, scan<T, SIZE>)                               \
  KERNEL(scan_##T##_##SIZE##_memoize, SIZE,                                    \
         scan<T, SIZE, cub::BLOCK_SCAN_RAKING_MEMOIZE>)                        \
  KERNEL(scan_##T##_##SIZE##_warps, SIZE,                                      \
         scan<T, SIZE, cub::BLOCK_SCAN_WARP_SCANS>)

#define FOR_EACH_SIZE(T)                                                       \
  FOLDS(T, 64) FOLDS(T, 128) FOLDS(T, 256) FOLDS(T, 512) FOLDS(T, 1024)

FOR_EACH_SIZE(int)
FOR_EACH_SIZE(float)
FOR_EACH_SIZE(long)
FOR_EACH_SIZE(double)

/// The barrier that hands on the total also frees CUB's storage.
template <typename T> static __device__ void reduceForAll(unsigned *Data) {
  using Reduce =
      cub::BlockReduce<T, UsualSize, cub::BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY>;
  __shared__ typename Reduce::TempStorage Storage;
  __shared__ T Shared;
  inALoop<T, UsualSize, /*EndsWithBarrier=*/false>(
      Data, [&](T Value, unsigned) {
        T Total = Reduce(Storage).Sum(Value);
        if (threadIdx.x == 0)
          Shared = Total;
        __syncthreads();
        return Shared;
      });
}

KERNEL(reduce_int_for_all, UsualSize, reduceForAll<int>)
KERNEL(reduce_float_for_all, UsualSize, reduceForAll<float>)

extern "C" __global__ void broadcast_int(unsigned *Data) {
  __shared__ int Shared;
  inALoop<int, UsualSize>(Data, [&](int Value, unsigned Round) {
    if (threadIdx.x == Round % UsualSize)
      Shared = Value;
    __syncthreads();
    return Shared;
  });
}

/// A pipe for both ends at once, in the plainest way: a warp claims by
/// compare-and-swap, and waits until all earlier claims are committed.
static __device__ bool streamInOrder(Pipe *P, bool Reads, unsigned &Packet) {
  auto *Header = reinterpret_cast<volatile Index *>(P);
  volatile Index &Own = Header[!Reads], &Other = Header[Reads],
                 &Claimed = Header[3 + Reads];
  unsigned Lanes = __activemask(), First = __ffs(Lanes) - 1,
           Rank = __popc(Lanes & ((1U << threadIdx.x % 32) - 1)), Count = 0;
  Index Start = 0;
  if (Rank == 0)
    for (Start = Claimed;;) {
      Index Limit = Other + (Reads ? 0 : P->Capacity);
      Count = Start < Limit ? min(Index(__popc(Lanes)), Limit - Start) : 0;
      Index Found =
          Count ? atomicCAS(const_cast<Index *>(&Claimed), Start, Start + Count)
                : Start;
      if (Found == Start)
        break;
      Start = Found;
    }
  Start = __shfl_sync(Lanes, Start, First);
  Count = __shfl_sync(Lanes, Count, First);
  if (!Count)
    return false;
  volatile unsigned &Slot = packets(P)[(Start + Rank) & (P->Capacity - 1)];
  if (Reads)
    __threadfence();
  if (Rank < Count && Reads)
    Packet = Slot;
  else if (Rank < Count)
    Slot = Packet;
  __threadfence();
  __syncwarp(Lanes);
  if (Rank == 0) {
    while (Own != Start) {
    }
    Own = Start + Count;
  }
  __syncwarp(Lanes);
  return Rank < Count;
}

/// As in streaming.cl. The capacity must be a power of two.
extern "C" __global__ void stream(Pipe *To, Pipe *, unsigned *Log) {
  constexpr unsigned Quota = 16;
  bool Reads = blockIdx.x % 2;
  for (unsigned Done = 0; Done < Quota;) {
    unsigned At = (blockIdx.x / 2 * blockDim.x + threadIdx.x) * Quota + Done,
             Packet = At;
    if (!streamInOrder(To, Reads, Packet)) {
      __nanosleep(500);
      continue;
    }
    if (Reads)
      Log[At] = Packet;
    ++Done;
  }
}
