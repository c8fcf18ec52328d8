//===- Scratch.h - Local memory for exchanges -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_SCRATCH_H
#define WAVELOWER_LIB_LOWERING_SCRATCH_H

#include "Lowering/Batch.h"
#include "llvm/ADT/MapVector.h"

namespace wavelower {

/// What one function does that matters to the reuse of scratch memory.
struct ScratchUses {
  /// In program order within each block.
  llvm::SmallVector<Batch, 0> Batches;
  /// The user's barriers that fence local memory.
  llvm::SmallVector<llvm::CallBase *> Barriers;
};

using ScratchUsers = llvm::MapVector<llvm::Function *, ScratchUses *>;

/// Gives every batch its place in local memory.
///
/// Functions that call each other share one area of two banks, and successive
/// batches alternate between the banks. A batch's barrier then proves that all
/// waves have finished with the batch before it, whose bank the next one takes.
/// Which bank is next is a value in the function, so this holds in loops and
/// across branches; it is not passed through calls, where a batch may need a
/// leading barrier instead.
void planScratch(const ScratchUsers &Users, const BuiltinFunctions &Builtins,
                 const Platform &Target);

} // namespace wavelower

#endif
