//===- DeadCode.cpp - What an emitter computed in vain --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/DeadCode.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

/// LLVM keeps some targets' lane moves as if they had side effects. We know
/// that ours have none, and that no lane goes without a move that another
/// makes.
bool wavelower::isUnused(Instruction &I) {
  auto *Intrinsic = dyn_cast<IntrinsicInst>(&I);
  bool IsLaneMove = Intrinsic && !I.getType()->isVoidTy() &&
                    Intrinsic->onlyAccessesInaccessibleMemory();
  return IsLaneMove ? I.use_empty() : isInstructionTriviallyDead(&I);
}
