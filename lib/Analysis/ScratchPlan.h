//===- ScratchPlan.h - When scratch memory may be reused ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_ANALYSIS_SCRATCHPLAN_H
#define WAVELOWER_LIB_ANALYSIS_SCRATCHPLAN_H

#include "Analysis/BuiltinFunctions.h"
#include "Target/Platform.h"

namespace wavelower {

// Functions that call each other share one area of two banks, and successive
// exchanges alternate between the banks. An exchange's barrier then proves that
// all waves have finished with the exchange before it, whose bank the next one
// takes. Which bank is next is a value in the function, so this holds in loops
// and across branches. It is not passed through calls, where an exchange may
// need a leading barrier instead.

/// Which banks some wave may still be reading. Later is worse.
enum class Readers {
  None,
  /// The one that this function's last exchange used.
  OfLastBank,
  OfEitherBank,
};

/// The calls of a module that matter to the reuse of scratch memory.
struct ScratchEvents {
  /// Where each exchange, or each batch of them, takes place.
  llvm::SmallVector<llvm::CallBase *> Exchanges;
  /// The user's barriers that fence local memory.
  llvm::DenseSet<const llvm::CallBase *> Barriers;
};

struct ScratchPlan {
  /// The functions that share each area.
  llvm::SmallVector<FunctionSet, 0> Areas;
  /// For each of ScratchEvents::Exchanges.
  llvm::DenseMap<const llvm::CallBase *, Readers> Before;
};

ScratchPlan planScratch(const ScratchEvents &Events,
                        const BuiltinFunctions &Builtins,
                        const Platform &Target);

} // namespace wavelower

#endif
