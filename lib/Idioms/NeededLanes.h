//===- NeededLanes.h - The lanes in which a value matters -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NEEDEDLANES_H
#define WAVELOWER_LIB_IDIOMS_NEEDEDLANES_H

#include "Idioms/LaneValues.h"
#include "llvm/IR/Dominators.h"

namespace wavelower {

/// In a lane that does not need it, a value may be anything without changing
/// what the kernel does.
class NeededLanes {
public:
  NeededLanes(llvm::Function &F, const llvm::DominatorTree &Dominators,
              const Shuffler &Shuffles, LaneValues &Values);

  /// The search is bounded, so ask about later instructions first.
  LaneMask of(llvm::Instruction &I, unsigned Depth = 0);

private:
  LaneMask lanesOnEdge(llvm::BasicBlock &From, const llvm::BasicBlock &To);
  LaneMask neededBy(llvm::Use &U, unsigned Depth);

  const Shuffler &Shuffles;
  LaneValues &Values;
  /// The lanes that may get to each block.
  llvm::DenseMap<const llvm::BasicBlock *, LaneMask> Reaching;
  llvm::DenseMap<const llvm::Instruction *, LaneMask> Needed;
};

} // namespace wavelower

#endif
