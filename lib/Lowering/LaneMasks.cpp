//===- LaneMasks.cpp - Which lanes took the same path ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/LaneMasks.h"
#include "Analysis/Joins.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace llvm;
using namespace wavelower;

static bool isAmongActiveLanes(const Meaning &Means) {
  return Means.NonUniform ||
         (Means.family() == Family::Pipes && Means.needsWave() &&
          Means.Among == Scope::WorkItem);
}

bool wavelower::needsLaneMasks(const BuiltinFunctions &Builtins,
                               const Platform &Target) {
  return !Target.runsInLockStep() && any_of(Builtins, [](const auto &Entry) {
    return isAmongActiveLanes(Entry.second.meaning());
  });
}

void wavelower::inlineMaskedHelpers(const BuiltinFunctions &Builtins) {
  FunctionSet Reaching;
  for (const auto &[F, Symbol] : Builtins)
    if (isAmongActiveLanes(Symbol.meaning()))
      Reaching.insert(F);
  addCallers(Reaching);
  for (Function *F : Reaching)
    if (!F->isDeclaration())
      for (CallBase *Call : callsTo(*F)) {
        Call->removeFnAttr(Attribute::NoInline);
        Call->addFnAttr(Attribute::AlwaysInline);
      }
}

/// Of \p Lanes, those that leave by the same edge of \p Branch as this one.
static Value *narrow(Emitter &E, const LaneSet &Lanes, Instruction &Branch) {
  IRBuilderBase &B = E.B;
  MapVector<BasicBlock *, Value *> Taken;
  if (auto *If = dyn_cast<BranchInst>(&Branch); If && If->isConditional())
    Taken[If->getSuccessor(0)] = If->getCondition();
  if (auto *Switch = dyn_cast<SwitchInst>(&Branch))
    for (auto Case : Switch->cases())
      if (Case.getCaseSuccessor() != Switch->getDefaultDest()) {
        Value *Matches =
            B.CreateICmpEQ(Switch->getCondition(), Case.getCaseValue());
        Value *&Condition = Taken[Case.getCaseSuccessor()];
        Condition = Condition ? B.CreateOr(Condition, Matches) : Matches;
      }

  Value *Mask = Lanes.Mask;
  for (Value *Condition : make_second_range(Taken)) {
    Value *Takers = E.Wave->ballot(Lanes, Condition);
    // CUDA 13's ptxas inverts a vote on whether a choice of 0 or 1 is 1. Asking
    // the ballot parts the lanes rightly either way.
    if (isa<SwitchInst>(Branch) && Taken.size() == 1)
      Condition = E.Wave->isIn(Takers);
    Mask = B.CreateSelect(Condition, Takers,
                          B.CreateAnd(Mask, B.CreateNot(Takers)));
  }
  return Mask;
}

/// The blocks whose mask leads to that of a call, each with its fork or null.
static MapVector<BasicBlock *, BasicBlock *>
findNeededBlocks(Function &F, ArrayRef<const Site *> Sites) {
  Joins Structure(F);
  MapVector<BasicBlock *, BasicBlock *> Forks;
  for (const Site *S : Sites)
    Forks.try_emplace(S->Call->getParent());
  for (size_t Next = 0; Next < Forks.size(); ++Next) {
    BasicBlock *Block = Forks.begin()[Next].first;
    BasicBlock *Fork = Structure.forkOf(*Block);
    Forks[Block] = Fork;
    if (Fork)
      Forks.try_emplace(Fork);
    else
      for (BasicBlock *From : predecessors(Block))
        Forks.try_emplace(From);
  }
  return Forks;
}

void wavelower::trackLaneMasks(Function &F, ArrayRef<Site> Sites, Emitter &E) {
  SmallVector<const Site *> Masked;
  for (const Site &S : Sites)
    if (isAmongActiveLanes(S) && !S.Known.ReachedByAll)
      Masked.push_back(&S);
  if (Masked.empty())
    return;

  IRBuilderBase &B = E.B;
  BasicBlock &Entry = F.getEntryBlock();
  B.SetInsertPoint(Masked.front()->Call->getParent() == &Entry
                       ? Masked.front()->Call
                       : Entry.getTerminator());
  LaneSet AtEntry =
      E.Target.isEntryPoint(F) ? E.Item.wholeWave() : E.Item.activeLanes();

  // In this order a fork comes before its join.
  MapVector<BasicBlock *, BasicBlock *> Forks = findNeededBlocks(F, Masked);
  DenseMap<BasicBlock *, Value *> Within, OnLeaving;
  SmallVector<PHINode *> Merges;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F)) {
    if (!Forks.contains(Block))
      continue;
    Value *Mask = Block == &Entry ? AtEntry.Mask : Within.lookup(Forks[Block]);
    if (!Mask) {
      B.SetInsertPoint(Block->begin());
      Mask = Merges.emplace_back(
          B.CreatePHI(AtEntry.Mask->getType(), 2, "wave.lanes"));
    }
    Within[Block] = Mask;
  }
  for (PHINode *Merge : Merges)
    for (BasicBlock *From : predecessors(Merge->getParent())) {
      Value *&Mask = OnLeaving[From];
      B.SetInsertPoint(From->getTerminator());
      if (!Mask)
        Mask = narrow(E, {Within[From], /*IsPrefix=*/false, AtEntry.Width},
                      *From->getTerminator());
      Merge->addIncoming(Mask, From);
    }
  for (const Site *S : Masked)
    E.LaneMasks[S->Call] = Within[S->Call->getParent()];
}
