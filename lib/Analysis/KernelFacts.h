//===- KernelFacts.h - What holds for all kernels that reach a call -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_ANALYSIS_KERNELFACTS_H
#define WAVELOWER_LIB_ANALYSIS_KERNELFACTS_H

#include "Builtins/Builtin.h"
#include "Support/CallGraph.h"
#include "Target/Dispatch.h"

namespace wavelower {

class BuiltinFunctions;
class Platform;

/// The defaults hold for any function.
struct KernelFacts {
  GroupShape Shape;
  /// For each PipeEnd: the running kernel may make reservations there.
  std::array<bool, 2> MayReserve = {true, true};
  bool HasKnownCallers = false;
  /// The running kernel may come to one call on a pipe more than once.
  bool MayPoll = true;
  /// It is HIP or CUDA, where a kernel can bound its group's size but not state
  /// it.
  bool IsOffload = false;
  /// The most local memory that a kernel declares, with padding, of all those
  /// in this module that may come to share this function's scratch.
  uint64_t OwnLocalBytes = 0;
  /// The parameters that get only constants and kernel arguments.
  llvm::SmallPtrSet<const llvm::Value *, 4> UniformArguments;

  void print(llvm::raw_ostream &OS, const llvm::Function &F) const;
  bool mayReserve(PipeEnd End) const {
    return MayReserve[static_cast<size_t>(End)];
  }
};

/// The facts for each of \p Functions and their callers.
llvm::DenseMap<llvm::Function *, KernelFacts>
deriveKernelFacts(FunctionSet Functions, const BuiltinFunctions &Builtins,
                  const Platform &Target);

} // namespace wavelower

#endif
