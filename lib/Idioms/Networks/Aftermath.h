//===- Aftermath.h - What the code after a network needs of it ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_AFTERMATH_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_AFTERMATH_H

#include "Idioms/Networks/Network.h"
#include "llvm/ADT/SetVector.h"

namespace wavelower {

class GroupUniformity;

struct Aftermath {
  /// An instruction of the network that is used after it.
  struct LiveValue {
    llvm::Instruction *I;
    /// Nothing for the work-items that have no use for it.
    Terms Wanted;
  };

  /// The cells whose last values may be read.
  llvm::BitVector LiveCells;
  std::vector<LiveValue> LiveValues;
  /// Those that can be computed before the network instead, each after its
  /// operands; and the place for them.
  llvm::SetVector<llvm::Instruction *> Hoisted;
  llvm::Instruction *HoistPoint = nullptr;
  /// What may happen to the network's arrays before the next barrier.
  std::vector<Span> NextReads, NextWrites;
};

/// \p Values are those that \p Net was traced with. It learns the results.
Aftermath analyzeAftermath(const IdiomContext &C, const Network &Net,
                           ItemValues &Values, GroupUniformity &Uniformity);

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_AFTERMATH_H
