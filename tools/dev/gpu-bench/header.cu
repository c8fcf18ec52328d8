//===- header.cu - timed.cl's folds, through wavelower/device.hpp ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "wavelower/device.hpp"

// No kernel says how large its blocks are.
#define IN_A_LOOP(NAME, T, FOLD)                                               \
  extern "C" __global__ void NAME##_##T(unsigned *Data) {                      \
    unsigned &Own = Data[blockIdx.x * blockDim.x + threadIdx.x];               \
    unsigned Seed = Own;                                                       \
    T Sum = 0;                                                                 \
    _Pragma("unroll 4") for (unsigned Round = 0; Round < 1000; ++Round) Sum += \
        wavelower::block::FOLD(static_cast<T>((Seed + Round) & 15),            \
                               wavelower::plus{});                             \
    Own = Sum;                                                                 \
  }

#define FOLDS(T) IN_A_LOOP(reduce, T, reduce) IN_A_LOOP(scan, T, inclusive_scan)

FOLDS(int)
FOLDS(float)
FOLDS(long)
FOLDS(double)
