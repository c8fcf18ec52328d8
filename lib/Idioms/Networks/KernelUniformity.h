//===- KernelUniformity.h - What a whole group of a kernel shares ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_KERNELUNIFORMITY_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_KERNELUNIFORMITY_H

#include "Analysis/GroupUniformity.h"
#include "Idioms/Context.h"

namespace wavelower {

/// For groups of some size, which has 0 where it is not known.
class KernelUniformity {
public:
  /// With \p TrustsLoads, loads from one address give one value. They do unless
  /// there is a race, and then any of the values is as right as another.
  KernelUniformity(const IdiomContext &C, bool TrustsLoads);

  GroupUniformity &in(Extents Size);
  /// The same, given that \p Others are uniform too. It lasts until the next.
  GroupUniformity &in(Extents Size, llvm::ArrayRef<llvm::Instruction *> Others);
  /// For when the kernel has changed.
  void forget();

private:
  GroupUniformity &analyze(std::optional<GroupUniformity> &Place, Extents Size);

  const IdiomContext &C;
  bool TrustsLoads;
  KernelFacts Facts;
  /// By the set of dimensions in which the size is 1.
  std::optional<GroupUniformity> Known[8], Refined;
};

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_KERNELUNIFORMITY_H
