//===- Variants.h - Plans a network for the likely launches ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_VARIANTS_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_VARIANTS_H

#include "Analysis/GroupUniformity.h"
#include "Idioms/Networks/Plan.h"
#include "Idioms/Networks/TraceNotes.h"

namespace wavelower {

/// It serves one kernel.
class VariantPlanner {
public:
  explicit VariantPlanner(const IdiomContext &C);

  /// One plan for each launch, the likeliest first. The error says why there
  /// are none; it is empty if there is no network.
  llvm::Expected<std::vector<NetworkPlan>> planFrom(llvm::Instruction &Begin);
  /// For when the kernel has changed.
  void forgetAnalyses();

private:
  /// What came of assuming one launch.
  struct Trial {
    std::optional<NetworkPlan> Plan;
    TraceNotes Notes;
    bool UsesSize = false, UsesRows = false, FitsItsArrays = true;
    unsigned Storers = 0;
  };

  GroupUniformity &uniformityIn(Extents Size);
  llvm::SmallVector<Extents> sizesToTry(bool UsesRows) const;
  /// If \p End is null, it looks for one.
  Trial attempt(llvm::Instruction &Begin, llvm::Instruction *End,
                const Launch &Assumed, Bar ToClear);
  Trial attemptSize(llvm::Instruction &Begin, Extents Size);
  Trial findLead(llvm::Instruction &Begin, bool UsesRows);

  const IdiomContext &C;
  GroupShape Shape;
  KernelFacts Facts;
  /// For traces that come to nothing. See TraceNotes::Effort.
  int64_t EffortLeft;
  /// Sizes that would take an array out of its bounds, or make a race.
  llvm::SmallVector<Extents> Misfits;
  /// By whether the group has one row, and one layer.
  std::optional<GroupUniformity> Uniformities[2][2];
};

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_VARIANTS_H
