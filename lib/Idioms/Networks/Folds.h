//===- Folds.h - Results that are sums of inputs in any order -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_FOLDS_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_FOLDS_H

#include "Idioms/Networks/Network.h"

namespace wavelower {

/// Cells of one array, and an operator for which their order does not matter.
struct Fold {
  Combiner Op;
  llvm::Type *Ty;
  /// By address.
  llvm::SmallVector<unsigned> Cells;
  /// The results, by number, that are the fold of the first so many of the
  /// cells.
  llvm::MapVector<unsigned, unsigned> Prefixes;
};

/// Finds folds of at least \p MinCells among \p Results. None is in two.
std::vector<Fold> findFolds(const Network &Net, llvm::ArrayRef<Term> Results,
                            unsigned MinCells);

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_FOLDS_H
