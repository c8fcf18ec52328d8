//===- Ladders.h - Reductions and scans made of shuffles ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_LADDERS_H
#define WAVELOWER_LIB_IDIOMS_LADDERS_H

#include "Idioms/NeededLanes.h"

namespace wavelower {

struct Ladder {
  LadderShape Shape;
  /// Each after its operands. The first shuffles the input, the last is the
  /// result, and only that is used elsewhere.
  llvm::SmallVector<llvm::Instruction *, 16> Steps;
};

/// The integer ladder that starts with the shuffle \p First, if there is one.
/// The operator is associative and commutative, so it is enough that each lane
/// that is read has combined the right set of inputs.
std::optional<Ladder> findLadder(llvm::Instruction &First,
                                 const Shuffler &Shuffles, LaneValues &Values,
                                 NeededLanes &Needed);

} // namespace wavelower

#endif
