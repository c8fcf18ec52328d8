//===- WholeGroups.h - Bounds that never divide a group ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_WHOLEGROUPS_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_WHOLEGROUPS_H

#include "Idioms/Networks/ItemValues.h"

namespace wavelower {

class GroupUniformity;

struct WholeGroupValues {
  llvm::SmallVector<llvm::Instruction *> Uniform;
  /// The launch's data, such as its global offset. If it were known to be 0,
  /// there might be more.
  llvm::Instruction *ToGuess = nullptr;
};

/// Finds what depends on the local id, and yet is the same in all of a group of
/// the assumed size: `i / size` and `i < end`, where i is the id plus a
/// multiple of the size, and end is such a multiple.
WholeGroupValues findWholeGroupValues(const IdiomContext &C, ItemValues &Values,
                                      GroupUniformity &Uniformity);

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_WHOLEGROUPS_H
