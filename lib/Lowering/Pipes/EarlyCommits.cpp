//===- EarlyCommits.cpp - Commit before other lanes retry -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Pipes/EarlyCommits.h"
#include "Support/CallGraph.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace wavelower;

using BlockSet = SetVector<BasicBlock *>;

/// The blocks on the way from \p L to the first commit that each path comes to
/// before another reservation. They end with those commits.
static BlockSet findWayToCommits(Loop &L, const DominatorTree &Dominators,
                                 const DenseSet<Value *> &Reservations,
                                 const DenseSet<Value *> &Commits) {
  BlockSet Reached(L.block_begin(), L.block_end());
  SmallVector<Instruction *> Ends;
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    BasicBlock *Block = Reached[Next];
    auto First = find_if(*Block, [&](Instruction &I) {
      return Commits.contains(&I) || Reservations.contains(&I);
    });
    if (!L.contains(Block) && First != Block->end()) {
      if (Commits.contains(&*First))
        Ends.push_back(&*First);
      continue;
    }
    for (BasicBlock *To : successors(Block))
      if (Dominators.dominates(L.getHeader(), To))
        Reached.insert(To);
  }

  BlockSet Way;
  for (Instruction *End : Ends) {
    End->getParent()->splitBasicBlock(End->getNextNode(), "pipe.committed");
    Way.insert(End->getParent());
  }
  for (size_t Next = 0; Next < Way.size(); ++Next)
    for (BasicBlock *From : predecessors(Way[Next]))
      if (!L.contains(From))
        Way.insert(From);
  return Way;
}

/// Whether it may matter to \p I which other lanes run it. Unoptimised, every
/// function says so, and only its body can tell.
static bool needsCompany(const Instruction &I,
                         DenseSet<const Function *> &Seen) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call || !Call->isConvergent())
    return false;
  if (const auto *Assembly = dyn_cast<InlineAsm>(Call->getCalledOperand()))
    return !Assembly->getAsmString().empty();
  const Function *Callee = calleeOf(*Call);
  if (!Callee || Callee->isDeclaration())
    return true;
  return Seen.insert(Callee).second &&
         any_of(instructions(*Callee), [&](const Instruction &Inner) {
           return needsCompany(Inner, Seen);
         });
}

/// Sends every edge that leaves \p Body or leads to \p Header through one
/// latch.
static BasicBlock *joinAtOneLatch(const BlockSet &Body, BasicBlock *Header) {
  Function &F = *Header->getParent();
  BlockSet Targets;
  Targets.insert(Header);
  for (BasicBlock *Block : Body)
    for (BasicBlock *To : successors(Block))
      if (!Body.contains(To))
        Targets.insert(To);

  // Values cross the new latch in memory, until its phis can be worked out.
  SmallVector<AllocaInst *> Slots;
  for (BasicBlock *Target : Targets)
    for (PHINode &Phi : make_early_inc_range(Target->phis()))
      Slots.push_back(DemotePHIToStack(&Phi));
  SmallVector<Instruction *> Escaping;
  for (BasicBlock *Block : Body)
    for (Instruction &I : *Block)
      if (any_of(I.users(), [&](User *U) {
            return !Body.contains(cast<Instruction>(U)->getParent());
          }))
        Escaping.push_back(&I);
  for (Instruction *I : Escaping)
    Slots.push_back(DemoteRegToStack(*I));
  erase(Slots, nullptr);

  IRBuilder<> B(BasicBlock::Create(F.getContext(), "pipe.latch", &F));
  BasicBlock *Latch = B.GetInsertBlock();
  PHINode *Choice = B.CreatePHI(B.getInt32Ty(), Targets.size());
  SwitchInst *Onward = B.CreateSwitch(Choice, Header);
  for (auto [Number, Target] : enumerate(Targets)) {
    B.SetInsertPoint(BasicBlock::Create(F.getContext(), "pipe.to", &F, Latch));
    B.CreateBr(Latch);
    for (BasicBlock *From : to_vector(predecessors(Target)))
      if (Body.contains(From))
        From->getTerminator()->replaceSuccessorWith(Target, B.GetInsertBlock());
    Choice->addIncoming(B.getInt32(Number), B.GetInsertBlock());
    if (Target != Header)
      Onward->addCase(B.getInt32(Number), Target);
  }
  DominatorTree Dominators(F);
  PromoteMemToReg(Slots, Dominators);
  return Latch;
}

bool wavelower::commitWithinLoop(const Site &Retried, ArrayRef<Site> Sites,
                                 Emitter &E) {
  assert(Retried.Op == Operation::PipeReserve &&
         Retried.Among < Scope::WorkGroup);
  DenseSet<Value *> Reservations, Commits, Harmless;
  for (const Site &S : Sites) {
    if (S.Op == Operation::PipeReserve && S.End == Retried.End)
      Reservations.insert(S.Call);
    if (S.Op == Operation::PipeCommit && S.End == Retried.End &&
        S.Among == Retried.Among)
      Commits.insert(S.Call);
    if (S.Among <= Retried.Among ||
        !(S.needsWave() || S.Op == Operation::Barrier))
      Harmless.insert(S.Call);
  }
  DominatorTree Dominators(*Retried.Call->getFunction());
  LoopInfo Loops(Dominators);
  Loop &L = *Loops.getLoopFor(Retried.Call->getParent());
  BlockSet Body = findWayToCommits(L, Dominators, Reservations, Commits);
  if (Body.empty())
    return true;
  DenseSet<const Function *> Seen;
  for (BasicBlock *Block : Body)
    for (Instruction &I : *Block)
      if (!Harmless.contains(&I) && needsCompany(I, Seen))
        return false;

  Body.insert(L.block_begin(), L.block_end());
  BasicBlock *Latch = joinAtOneLatch(Body, L.getHeader());
  // The optimiser threads no jump through this.
  if (E.Target.runsInLockStep()) {
    E.B.SetInsertPoint(Latch->getTerminator());
    E.Wave->converge(E.Item.activeLanes());
  }
  return true;
}
