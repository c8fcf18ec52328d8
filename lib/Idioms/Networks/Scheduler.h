//===- Scheduler.h - Spreads a network over the lanes of a wave -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_SCHEDULER_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_SCHEDULER_H

#include "Idioms/Networks/LaneProgram.h"

namespace wavelower {

/// What one wave has to leave behind in place of the group.
struct Outputs {
  llvm::BitVector LiveCells;
  /// Each has a term for each lane.
  std::vector<std::pair<Terms, llvm::Type *>> Results;
};

/// The cheapest program found that costs at most \p MaxCost.
std::optional<LaneProgram> schedule(const Network &Net, const Outputs &Wanted,
                                    LaneEmitter &Lanes, unsigned MaxCost);

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_SCHEDULER_H
