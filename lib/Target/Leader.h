//===- Leader.h - One lane that acts for its wave -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_TARGET_LEADER_H
#define WAVELOWER_LIB_TARGET_LEADER_H

#include "Target/Wave.h"
#include "llvm/IR/IRBuilder.h"

namespace wavelower {

llvm::Value *isFirstOf(llvm::IRBuilderBase &B, WaveEmitter &Wave,
                       const LaneSet &Lanes);
/// \p Lanes is a prefix.
llvm::Value *isLastOf(llvm::IRBuilderBase &B, WaveEmitter &Wave,
                      const LaneSet &Lanes);

/// Has one lane \p Issue an atomic update with the fold of all lanes' operands.
/// Returns the old value to each. \p Inclusive, their scan, may be null.
llvm::Value *issueOnce(llvm::IRBuilderBase &B, WaveEmitter &Wave,
                       const LaneSet &Lanes, llvm::Value *Inclusive,
                       llvm::Value *Total,
                       llvm::function_ref<llvm::Value *(llvm::Value *)> Issue);

} // namespace wavelower

#endif
