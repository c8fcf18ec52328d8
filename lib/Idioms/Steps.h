//===- Steps.h - Readying the operations that use shuffles ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_STEPS_H
#define WAVELOWER_LIB_IDIOMS_STEPS_H

// A step combines a lane's value with one that a shuffle brought. At best the
// two are one instruction.

#include "Idioms/Context.h"
#include "Target/Shuffler.h"

namespace wavelower {

/// Brings back the steps that the optimiser has sunk into a branch.
bool raiseSunkSteps(const IdiomContext &C, Shuffler &Shuffles);

/// Lets a ladder of float minima or maxima assume that it has no NaN. A wave
/// that has one discards the result, and runs the ladder again as it was.
bool assumeNoNaNs(const IdiomContext &C, Shuffler &Shuffles);

} // namespace wavelower

#endif
