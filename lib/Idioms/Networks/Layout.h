//===- Layout.h - What all traces of a kernel ask of its blocks -*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_LAYOUT_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_LAYOUT_H

#include "Idioms/Context.h"
#include "Idioms/Contraction.h"

namespace wavelower {

struct Layout {
  /// Each block's place in reverse post-order.
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> Order;
  Seams Fusions;
};

/// It lasts until the analyses are invalidated.
Layout &layoutOf(const IdiomContext &C);

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_LAYOUT_H
