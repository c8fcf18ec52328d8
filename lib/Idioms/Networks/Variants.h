//===- Variants.h - Plans a network for the likely launches ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_VARIANTS_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_VARIANTS_H

#include "Idioms/Networks/KernelUniformity.h"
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
  void forgetAnalyses() { Uniformities.forget(); }

private:
  /// What came of assuming one launch.
  struct Trial {
    std::optional<NetworkPlan> Plan;
    TraceNotes Notes;
    bool UsesSize = false, FitsItsArrays = true;
    unsigned Storers = 0;
  };

  llvm::SmallVector<Extents> sizesToTry() const;
  GroupUniformity &uniformityAt(llvm::Instruction &Begin, ItemValues &Values,
                                TraceNotes &Notes);
  /// If \p End is null, it looks for one.
  Trial attempt(llvm::Instruction &Begin, llvm::Instruction *End,
                const Launch &Assumed, Bar ToClear);
  Trial attemptSize(llvm::Instruction &Begin, Extents Size);
  Trial findLead(llvm::Instruction &Begin);

  const IdiomContext &C;
  GroupShape Shape;
  KernelUniformity Uniformities;
  /// Whether the groups are likely to have more than one row.
  bool UsesRows;
  /// For traces that come to nothing. See TraceNotes::Effort.
  int64_t EffortLeft;
  /// Sizes that would take an array out of its bounds, or make a race.
  llvm::SmallVector<Extents> Misfits;
};

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_VARIANTS_H
