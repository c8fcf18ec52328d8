//===- Contraction.h - Keeping the same FMAs ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_CONTRACTION_H
#define WAVELOWER_LIB_IDIOMS_CONTRACTION_H

// The back end sinks each instruction to the block that needs it, and then
// fuses float operations within a block, never across two. So splitting a
// block, or joining two, can change a result's last bit.

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Instruction.h"

namespace wavelower {

/// What may be done to blocks without changing what is fused.
class Seams {
public:
  bool canSplitBefore(const llvm::Instruction &I);
  /// Whether \p I may become part of an FMA.
  bool mayBeFused(const llvm::Instruction &I);

private:
  void analyze(const llvm::BasicBlock &Block);

  llvm::DenseSet<const llvm::BasicBlock *> Analyzed;
  llvm::DenseSet<const llvm::Instruction *> Spanned, Fusable;
};

} // namespace wavelower

#endif
