//===- ShufflePlan.h - Choosing what replaces each shuffle ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_SHUFFLEPLAN_H
#define WAVELOWER_LIB_IDIOMS_SHUFFLEPLAN_H

#include "Idioms/Context.h"
#include "Idioms/LaneValues.h"
#include "Idioms/Stretches.h"

namespace wavelower {

struct Rewrite {
  /// One shuffle, or the steps of a Ladder.
  llvm::SmallVector<llvm::Instruction *, 1> Steps;
  LaneCode Code;
};

/// A way to rewrite a stretch, and what has to hold for it.
struct Version {
  bool NeedsAlignment = false, NeedsFullWave = false;
  std::vector<Rewrite> Rewrites;
  /// The shuffles that stay, and why.
  std::vector<std::pair<llvm::Instruction *, llvm::StringRef>> Kept;
  /// With the test.
  unsigned Cost = 0;
  unsigned Waits = 0;

  unsigned length() const { return Cost - (Waits * Shuffler::WaitCost); }
};

struct ShufflePlan {
  struct Part {
    Stretch Code;
    /// Right in any wave that gets here.
    Version General;
    std::optional<Version> Fast;
  };

  std::vector<Part> Parts;
  /// Only if a version needs it.
  Alignment Assumed;
};

ShufflePlan planShuffles(const IdiomContext &C, Shuffler &Shuffles);

} // namespace wavelower

#endif
