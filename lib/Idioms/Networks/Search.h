//===- Search.h - Finds the places where a network may begin --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_SEARCH_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_SEARCH_H

#include "Idioms/Context.h"

namespace wavelower {

/// The group's barriers, each after those that dominate it.
llvm::SmallVector<llvm::Instruction *> barriersIn(const IdiomContext &C);

/// The first of the fences that come just before \p Barrier, or else itself.
llvm::Instruction &fencesBefore(llvm::Instruction &Barrier);

/// Of two adjacent fences that differ only in the memory that they order, LLVM
/// keeps one. So if those of \p Barrier differ, all get to order any memory.
void makeFencesAlike(llvm::Instruction &Barrier);

/// Where a network whose first barrier is \p Barrier may begin: before loops
/// around it, outermost first, and then at the barrier itself.
llvm::SmallVector<llvm::Instruction *>
beginningsFor(const IdiomContext &C, llvm::Instruction &Barrier);

/// What a quick look at the code from some point on shows.
struct Glance {
  bool MayBeNetwork = false;
  /// If it looks like one but cannot be, why not.
  llvm::StringRef Obstacle;
};

Glance glanceFrom(const IdiomContext &C, llvm::Instruction &Begin);

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_SEARCH_H
