//===- Kernels.h - Describes the kernels of a module ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_OPENCL_WORKER_KERNELS_H
#define WAVELOWER_LIB_OPENCL_WORKER_KERNELS_H

#include "OpenCL/Job.h"

namespace llvm {
class Function;
} // namespace llvm

namespace wavelower::opencl {

bool isKernel(const llvm::Function &F);

/// From the metadata that clang and the SPIR-V translator write.
KernelInfo describeKernel(const llvm::Function &Kernel);

} // namespace wavelower::opencl

#endif
