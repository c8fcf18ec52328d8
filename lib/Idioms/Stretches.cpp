//===- Stretches.cpp - Runs of shuffles, and second copies of them --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Stretches.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace wavelower;

/// How many other instructions may lie between two shuffles of a stretch, and
/// around it.
constexpr unsigned MaxGap = 64, MaxMargin = 12;

bool wavelower::canDuplicate(const Instruction &I, Seams &Places) {
  auto *Call = dyn_cast<CallBase>(&I);
  return !I.mayHaveSideEffects() && !I.isTerminator() &&
         !isa<PHINode, AllocaInst>(I) && !isConvergent(I) &&
         !(Call && Call->cannotDuplicate()) && !Places.mayBeFused(I);
}

Instruction *wavelower::stepOf(Instruction &Shuffle) {
  if (!Shuffle.hasOneUse())
    return nullptr;
  Instruction *Step = Shuffle.user_back();
  return isa<BitCastInst>(Step) && Step->hasOneUse() ? Step->user_back() : Step;
}

static Instruction *seamBefore(Instruction *I, Seams &Places) {
  for (unsigned Margin = 0; !Places.canSplitBefore(*I); ++Margin) {
    I = I->getPrevNode();
    if (Margin == MaxMargin || !I || !canDuplicate(*I, Places))
      return nullptr;
  }
  return I;
}

/// If it can be, it is past the shuffle's user, with which a move may fuse.
static Instruction *seamAfter(Instruction *Shuffle, Seams &Places) {
  Instruction *Step = Shuffle, *Seam = nullptr, *I = Shuffle;
  while (Step->hasOneUse() && (Step == Shuffle || isa<CastInst>(Step)) &&
         Step->user_back()->getParent() == Shuffle->getParent())
    Step = Step->user_back();
  for (unsigned Margin = 0; Margin != MaxMargin; ++Margin) {
    I = I->getNextNode();
    if (Places.canSplitBefore(*I))
      Seam = I;
    if (!canDuplicate(*I, Places) || (Seam && Step->comesBefore(I)))
      break;
  }
  return Seam;
}

/// The shuffles at either end that have no seam beside them go on their own.
static void addRun(ArrayRef<Instruction *> Run, Seams &Places,
                   std::vector<Stretch> &Found) {
  Instruction *Taken = Found.empty() ? nullptr : Found.back().End;
  Stretch Middle;
  for (; !Run.empty(); Run = Run.drop_front()) {
    Middle.Begin = seamBefore(Run.front(), Places);
    // Two stretches may not overlap.
    if (Middle.Begin &&
        (!Taken || Taken->getParent() != Middle.Begin->getParent() ||
         Taken->comesBefore(Middle.Begin)))
      break;
    Found.push_back({{Run.front()}});
  }
  size_t Count = Run.size();
  for (; Count; --Count) {
    Middle.End = seamAfter(Run[Count - 1], Places);
    if (Middle.End)
      break;
  }
  append_range(Middle.Shuffles, Run.take_front(Count));
  if (Count)
    Found.push_back(std::move(Middle));
  for (Instruction *Shuffle : Run.drop_front(Count))
    Found.push_back({{Shuffle}});
}

std::vector<Stretch> wavelower::findStretches(Function &F,
                                              const Shuffler &Shuffles) {
  std::vector<Stretch> Found;
  Seams Places;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F)) {
    SmallVector<Instruction *> Run;
    unsigned Gap = 0;
    for (Instruction &I : *Block)
      if (Shuffles.dataOf(I)) {
        Run.push_back(&I);
        Gap = 0;
      } else if (!Run.empty() && (++Gap > MaxGap || !canDuplicate(I, Places))) {
        addRun(Run, Places, Found);
        Run.clear();
      }
  }
  return Found;
}

Value *wavelower::copyTree(IRBuilderBase &B, Value *V,
                           DenseMap<Value *, Value *> &Copies,
                           function_ref<bool(Instruction &)> ShouldCopy,
                           unsigned Depth) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth == 0 || !ShouldCopy(*I))
    return V;
  if (Value *Known = Copies.lookup(I))
    return Known;
  Instruction *Copy = I->clone();
  Copy->dropPoisonGeneratingFlags();
  for (Use &Operand : Copy->operands())
    Operand = copyTree(B, Operand, Copies, ShouldCopy, Depth - 1);
  return Copies[I] = B.Insert(Copy);
}

Value *wavelower::copyIndex(IRBuilderBase &B, Value *Index,
                            DenseMap<Value *, Value *> &Copies,
                            function_ref<bool(Instruction &)> MayCopy) {
  return copyTree(B, Index, Copies, [&](Instruction &I) {
    return isa<BinaryOperator, CastInst, ICmpInst, SelectInst>(I) &&
           I.getOperand(0)->getType()->isIntegerTy() && MayCopy(I);
  });
}

void wavelower::mergeCopies(BasicBlock &From, BasicBlock &Other,
                            BasicBlock &Join, ValueToValueMapTy &Copies) {
  IRBuilder<> B(&Join, Join.begin());
  for (Instruction &I : From) {
    SmallVector<Use *> Outside;
    for (Use &U : I.uses())
      if (cast<Instruction>(U.getUser())->getParent() != &From)
        Outside.push_back(&U);
    if (Outside.empty())
      continue;
    PHINode *Merged = B.CreatePHI(I.getType(), 2);
    Merged->addIncoming(&I, &From);
    Merged->addIncoming(Copies.lookup(&I), &Other);
    for (Use *U : Outside)
      U->set(Merged);
  }
}

void wavelower::duplicateUnless(const Stretch &Code, Value *Condition,
                                ValueToValueMapTy &Copies) {
  BasicBlock *Head = Code.Begin->getParent();
  BasicBlock *Fast = Head->splitBasicBlock(Code.Begin, "wave.fast");
  BasicBlock *Join = Fast->splitBasicBlock(Code.End, "wave.join");
  BasicBlock *General = CloneBasicBlock(Fast, Copies, "", Head->getParent());
  General->setName("wave.general");
  General->moveBefore(Join);
  remapInstructionsInBlocks(General, Copies);
  mergeCopies(*Fast, *General, *Join, Copies);

  IRBuilder<> B(Head->getTerminator());
  B.CreateCondBr(Condition, Fast, General,
                 MDBuilder(B.getContext()).createLikelyBranchWeights());
  Head->getTerminator()->eraseFromParent();
}
