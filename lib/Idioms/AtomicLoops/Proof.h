//===- Proof.h - What a loop of attempts amounts to -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_ATOMICLOOPS_PROOF_H
#define WAVELOWER_LIB_IDIOMS_ATOMICLOOPS_PROOF_H

// One order of the original is that nothing else touches the cell from the
// first attempt on. So it is enough to run the attempts undisturbed, on
// symbols, for each way in which the guess, the cell and the operand can
// compare. If each run ends with the same function of the cell in it, one
// atomic update can take the first attempt's place.

#include "Idioms/AtomicLoops/DryRun.h"

namespace wavelower {

struct ProvedUpdate {
  Formula Is;
  Findings Found;
  /// The attempts end in the first way if the cell's old value compares so with
  /// the operand, or always if there is no such test.
  std::optional<llvm::CmpInst::Predicate> Test;
  std::array<Ending, 2> Endings;
};

/// On failure, raises \p Why to the reason.
std::optional<ProvedUpdate>
proveUpdate(const Attempts &Code, const llvm::DominatorTree &DT, Obstacle &Why);

} // namespace wavelower

#endif
