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
  /// For when the kernel has changed.
  void forget();

private:
  const IdiomContext &C;
  bool TrustsLoads;
  KernelFacts Facts;
  /// By whether the group has one row, and one layer.
  std::optional<GroupUniformity> Known[2][2];
};

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_KERNELUNIFORMITY_H
