//===- Contraction.cpp - Keeping the same FMAs ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Contraction.h"
#include "Target/Shuffler.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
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
  if (Value *Signed; match(I, m_FAbs(m_Value(Signed))))
    return Depth == 0 || mayEndInProduct(Signed, Depth - 1);
  if (auto *Call = dyn_cast<IntrinsicInst>(I))
    return !is_contained({Intrinsic::minnum, Intrinsic::maxnum},
                         Call->getIntrinsicID());
  if (isa<BinaryOperator>(I))
    return true;
  return !isa<CallBase>(I) && any_of(I->operands(), [&](const Value *Operand) {
    return Depth == 0 || mayEndInProduct(Operand, Depth - 1);
  });
}

/// Without infinities, (x + 1) * y is an FMA in whichever block has both.
static bool mayJoinLaterProduct(const Instruction &I) {
  return isSum(I) && I.hasNoInfs() && any_of(I.operands(), IsaPred<Constant>);
}

static bool mayFuse(const Instruction &I, const Instruction &User) {
  if (!isFloat(&I) || !isFloat(&User) || isa<PHINode>(User))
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

using InstructionMap = DenseMap<const Value *, const Instruction *>;

/// For each instruction that cannot sink out of \p Block, the first that holds
/// it there.
static InstructionMap findAnchors(const BasicBlock &Block) {
  InstructionMap Anchors;
  for (const Instruction &I : reverse(Block)) {
    if (I.mayHaveSideEffects() || I.isTerminator() || isConvergent(I))
      Anchors[&I] = &I;
    const Instruction *Anchor = Anchors.lookup(&I);
    if (!Anchor || isa<PHINode>(I))
      continue;
    for (const Value *Operand : I.operands())
      if (const Instruction *&Known = Anchors[Operand];
          !Known || Anchor->comesBefore(Known))
        Known = Anchor;
  }
  return Anchors;
}

void Seams::analyze(const BasicBlock &Block) {
  if (!Analyzed.insert(&Block).second)
    return;
  InstructionMap Anchors = findAnchors(Block), FirstUsers, LastUsers, Spans;
  for (const Instruction &I : Block)
    for (const Value *Operand : I.operands())
      if (isFloat(Operand)) {
        FirstUsers.try_emplace(Operand, &I);
        LastUsers[Operand] = &I;
      }
  auto Span = [&](const Instruction *From, const Instruction *To) {
    if (const Instruction *&End = Spans[From]; !End || End->comesBefore(To))
      End = To;
  };

  for (const Instruction &I : Block) {
    const Instruction *Anchor = Anchors.lookup(&I);
    if (mayEndInProduct(&I) || mayJoinLaterProduct(I))
      Fusable.insert(&I);
    for (const Value *Operand : I.operands()) {
      auto *Fused = dyn_cast<Instruction>(Operand);
      if (!Fused || !mayFuse(*Fused, I))
        continue;
      bool IsLocal = Fused->getParent() == &Block;
      Fusable.insert(&I);
      // All its users count: of two products, the less used is fused.
      Span(IsLocal ? Fused : FirstUsers.at(Fused), LastUsers.at(Fused));
      // Nor may a user sink past a seam alone. A shuffle there holds it back.
      if (Anchor && Anchor != &I && !Fused->hasOneUse())
        Span(&I, isConvergent(*Anchor) ? Anchor->getPrevNode() : Anchor);
    }
  }

  const Instruction *Reach = nullptr;
  for (const Instruction &I : Block) {
    if (Reach && !Reach->comesBefore(&I))
      Spanned.insert(&I);
    if (const Instruction *End = Spans.lookup(&I))
      Reach = !Reach || Reach->comesBefore(End) ? End : Reach;
  }
}

bool Seams::canSplitBefore(const Instruction &I) {
  analyze(*I.getParent());
  return !Spanned.contains(&I);
}

bool Seams::mayBeFused(const Instruction &I) {
  analyze(*I.getParent());
  return Fusable.contains(&I);
}
