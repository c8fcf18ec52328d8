//===- Unswitch.cpp - Taking tests of the group out of loops --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Exchange/Unswitch.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace wavelower;

#define DEBUG_TYPE "wave-lower"

STATISTIC(NumUnswitched, "Number of loops copied for a likely group");

/// In a loop that has more instructions to copy, a branch hardly counts.
constexpr unsigned MaxCopied = 128;

/// Counts only what both copies would keep. \p Test may be null.
static bool isLong(const Loop &L, const Value *Test,
                   const DominatorTree &Dominators) {
  unsigned Count = 0;
  SmallVector<const DomTreeNode *> Pending{Dominators[L.getHeader()]};
  while (!Pending.empty()) {
    const DomTreeNode *Node = Pending.pop_back_val();
    BasicBlock *Block = Node->getBlock();
    Count += Block->sizeWithoutDebug();
    bool Tests = is_contained(Block->getTerminator()->operands(), Test);
    for (const DomTreeNode *Child : *Node)
      if (L.contains(Child->getBlock()) &&
          !(Tests && Child->getBlock()->getSinglePredecessor()))
        Pending.push_back(Child);
  }
  return Count > MaxCopied || !L.isSafeToClone();
}

DenseSet<const BasicBlock *> wavelower::findLongLoops(Function &F) {
  DominatorTree Dominators(F);
  DenseSet<const BasicBlock *> Blocks;
  for (const Loop *L : LoopInfo(Dominators))
    if (isLong(*L, /*Test=*/nullptr, Dominators))
      Blocks.insert(L->block_begin(), L->block_end());
  return Blocks;
}

/// \p L has a preheader, and only phis in its own exits use its values.
static void unswitch(const Loop &L, Instruction &Test) {
  BasicBlock *Header = L.getHeader(), *Before = L.getLoopPreheader();
  ValueToValueMapTy Copies;
  Copies[&Test] = ConstantInt::getTrue(Test.getContext());
  SmallVector<BasicBlock *> Blocks;
  for (BasicBlock *Block : L.blocks())
    Copies[Block] = Blocks.emplace_back(
        CloneBasicBlock(Block, Copies, ".likely", Header->getParent()));
  remapInstructionsInBlocks(Blocks, Copies);

  SmallVector<BasicBlock *> Exits;
  L.getUniqueExitBlocks(Exits);
  for (BasicBlock *Exit : Exits)
    for (PHINode &Phi : Exit->phis())
      for (unsigned I : seq(Phi.getNumIncomingValues())) {
        Value *Copy = Copies.lookup(Phi.getIncomingValue(I));
        Phi.addIncoming(Copy ? Copy : Phi.getIncomingValue(I),
                        cast<BasicBlock>(Copies[Phi.getIncomingBlock(I)]));
      }

  for (BasicBlock *Block : L.blocks())
    Block->getTerminator()->replaceUsesOfWith(
        &Test, ConstantInt::getFalse(Test.getContext()));
  ReplaceInstWithInst(
      Before->getTerminator(),
      BranchInst::Create(cast<BasicBlock>(Copies[Header]), Header, &Test));
  append_range(Blocks, L.blocks());
  for (BasicBlock *Block : Blocks)
    ConstantFoldTerminator(Block);
}

void wavelower::unswitchLoopsOn(Instruction &Test) {
  Function &F = *Test.getFunction();
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  SmallSetVector<Loop *, 4> Chosen;
  for (User *Branch : Test.users())
    if (Loop *L = Loops.getLoopFor(cast<Instruction>(Branch)->getParent()))
      Chosen.insert(L->getOutermostLoop());
  Chosen.remove_if([&](Loop *L) { return isLong(*L, &Test, Dominators); });
  if (Chosen.empty())
    return;

  // First all that needs the dominators.
  for (Loop *L : Chosen) {
    InsertPreheaderForLoop(L, &Dominators, &Loops, /*MSSAU=*/nullptr,
                           /*PreserveLCSSA=*/false);
    formDedicatedExitBlocks(L, &Dominators, &Loops, /*MSSAU=*/nullptr,
                            /*PreserveLCSSA=*/false);
  }
  Chosen.remove_if([](Loop *L) {
    return !L->getLoopPreheader() || !L->hasDedicatedExits();
  });
  for (Loop *L : Chosen)
    formLCSSARecursively(*L, Dominators, &Loops, /*SE=*/nullptr);
  for (Loop *L : Chosen)
    unswitch(*L, Test);
  NumUnswitched += Chosen.size();
  EliminateUnreachableBlocks(F);
}
