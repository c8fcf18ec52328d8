//===- Joins.h - Where paths part and meet again --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_ANALYSIS_JOINS_H
#define WAVELOWER_LIB_ANALYSIS_JOINS_H

#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/CycleInfo.h"

namespace wavelower {

/// Pairs each place where paths join with the place where they part.
class Joins {
public:
  explicit Joins(llvm::Function &F) : Dominators(F), PostDominators(F) {
    Cycles.compute(F);
  }

  /// An earlier block that the same lanes pass as \p Join, and as often. Null
  /// if there is none.
  llvm::BasicBlock *forkOf(llvm::BasicBlock &Join) const;

private:
  llvm::DominatorTree Dominators;
  llvm::PostDominatorTree PostDominators;
  llvm::CycleInfo Cycles;
};

} // namespace wavelower

#endif
