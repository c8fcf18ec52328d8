//===- Contraction.h - Keeping the same FMAs ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_CONTRACTION_H
#define WAVELOWER_LIB_IDIOMS_CONTRACTION_H

// The back end fuses float operations within a block and never across two. So
// splitting a block, or joining two, can change a result's last bit.

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Instruction.h"

namespace wavelower {

/// Whether \p V may round differently if a user in its block absorbs it.
bool mayFuseWithUser(const llvm::Value &V);

/// The places where blocks can be split without changing what is fused.
class Seams {
public:
  bool canSplitBefore(const llvm::Instruction &I);

private:
  llvm::DenseSet<const llvm::BasicBlock *> Visited;
  llvm::DenseSet<const llvm::Instruction *> Spanned;
};

} // namespace wavelower

#endif
