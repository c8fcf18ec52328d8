//===- Contraction.cpp - Keeping the same FMAs ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Contraction.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace wavelower;

static bool isFloat(const Value *V) { return V->getType()->isFPOrFPVectorTy(); }

static bool isSum(const Instruction &I) {
  return is_contained({Instruction::FAdd, Instruction::FSub}, I.getOpcode());
}

/// Quotients and functions such as log expand to code that ends in a product.
static bool mayEndInProduct(const Value *V, unsigned Depth = 6) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !isFloat(I) || isSum(*I) || isa<PHINode>(I) ||
      I->mayReadFromMemory())
    return false;
  if (auto *Call = dyn_cast<IntrinsicInst>(I))
    return !is_contained({Intrinsic::minnum, Intrinsic::maxnum},
                         Call->getIntrinsicID());
  if (isa<BinaryOperator>(I))
    return true;
  return !isa<CallBase>(I) && any_of(I->operands(), [&](const Value *Operand) {
    return Depth == 0 || mayEndInProduct(Operand, Depth - 1);
  });
}

static bool mayFuse(const Instruction &I, const Instruction &User) {
  if (!isFloat(&User) || isa<PHINode>(User))
    return false;
  if (mayEndInProduct(&I))
    return true;
  if (!isSum(I))
    return false;
  // (x + 1) * y is an FMA, and an FMA can round straight to a half.
  if (User.getOpcode() == Instruction::FMul)
    return any_of(I.operands(), IsaPred<Constant>);
  return !isSum(User) && any_of(I.operands(), [](const Value *Operand) {
    return mayEndInProduct(Operand);
  });
}

bool wavelower::mayFuseWithUser(const Value &V) {
  auto *I = dyn_cast<Instruction>(&V);
  return I && (mayEndInProduct(I) ||
               (isSum(*I) && any_of(I->operands(), [](const Value *Operand) {
                  return isa<Constant>(Operand) || mayEndInProduct(Operand);
                })));
}

bool Seams::canSplitBefore(const Instruction &At) {
  const BasicBlock *Block = At.getParent();
  if (!Visited.insert(Block).second)
    return !Spanned.contains(&At);

  const Instruction *Reach = &Block->front();
  for (const Instruction &I : *Block) {
    if (!Reach->comesBefore(&I))
      Spanned.insert(&I);
    if (!isFloat(&I))
      continue;
    SmallVector<const Instruction *> Users;
    for (const User *U : I.users())
      if (cast<Instruction>(U)->getParent() == Block)
        Users.push_back(cast<Instruction>(U));
    // Its other users count too: of two products, the less used is fused.
    if (any_of(Users, [&](const Instruction *U) { return mayFuse(I, *U); }))
      for (const Instruction *U : Users)
        Reach = Reach->comesBefore(U) ? U : Reach;
  }
  return !Spanned.contains(&At);
}
