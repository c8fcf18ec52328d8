//===- Math.h - The builtins that a math library supplies -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_OPENCL_WORKER_MATH_H
#define WAVELOWER_LIB_OPENCL_WORKER_MATH_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace wavelower::opencl {

/// Whether \p F is a builtin whose speed or rounding differs between libraries.
bool isLibraryMath(const llvm::Function &F);

/// Defines the math builtins that CUDA's libdevice has, as calls of it.
void forwardMathToLibdevice(llvm::Module &M);

} // namespace wavelower::opencl

#endif
