//===- Search.cpp - Finds the places where a network may begin ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Networks/Search.h"
#include "Idioms/Networks/Tracer.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace wavelower;

constexpr unsigned MaxLoopBlocks = 32;

SmallVector<Instruction *> wavelower::barriersIn(const IdiomContext &C) {
  SmallVector<Instruction *> Barriers;
  for (BasicBlock *Block : ReversePostOrderTraversal(&C.F))
    for (Instruction &I : *Block)
      if (C.Target.asGroupBarrier(I))
        Barriers.push_back(&I);
  return Barriers;
}

Instruction &wavelower::fencesBefore(Instruction &Barrier) {
  Instruction *First = &Barrier;
  while (isa_and_nonnull<FenceInst>(First->getPrevNode()))
    First = First->getPrevNode();
  return *First;
}

void wavelower::makeFencesAlike(Instruction &Barrier) {
  SmallVector<Instruction *> Fences;
  for (Instruction *I = &fencesBefore(Barrier);
       I == &Barrier || isa<FenceInst>(I); I = I->getNextNode())
    if (I != &Barrier)
      Fences.push_back(I);
  if (!all_equal(map_range(Fences, [](Instruction *Fence) {
        return Fence->getMetadata(LLVMContext::MD_mmra);
      })))
    for (Instruction *Fence : Fences)
      Fence->setMetadata(LLVMContext::MD_mmra, nullptr);
}

SmallVector<Instruction *> wavelower::beginningsFor(const IdiomContext &C,
                                                    Instruction &Barrier) {
  SmallVector<Instruction *> Found{&fencesBefore(Barrier)};
  const LoopInfo &Loops = C.get<LoopAnalysis>();
  auto IsClear = [&](BasicBlock *Block) {
    return all_of(*Block, [&](Instruction &I) {
      return obstacleIn(I, C.Target).empty();
    });
  };
  for (Loop *L = Loops.getLoopFor(Barrier.getParent());
       L && L->getNumBlocks() <= MaxLoopBlocks && all_of(L->blocks(), IsClear);
       L = L->getParentLoop()) {
    BasicBlock *Above =
        C.get<DominatorTreeAnalysis>()[L->getHeader()]->getIDom()->getBlock();
    if (Loops.getLoopFor(Above) == L->getParentLoop())
      Found.insert(Found.begin(), Above->getTerminator());
  }
  return Found;
}

Glance wavelower::glanceFrom(const IdiomContext &C, Instruction &Begin) {
  const LoopInfo &Loops = C.get<LoopAnalysis>();
  Loop *Outer = Loops.getLoopFor(Begin.getParent());
  unsigned Barriers = C.Target.asGroupBarrier(Begin).has_value();
  bool Loads = false, Stores = false;
  Glance Seen;
  walkFrom(Begin, Direction::Forward, [&](Instruction &I) {
    BasicBlock *Block = I.getParent();
    Loop *Inner = Loops.getLoopFor(Block);
    if (Seen.MayBeNetwork || (Outer && (&I == &Outer->getHeader()->front() ||
                                        !Outer->contains(Block))))
      return false;
    bool IsLocal = Access::of(I, C.Target).Spaces.Local;
    if (StringRef Obstacle = obstacleIn(I, C.Target); !Obstacle.empty()) {
      if ((IsLocal && I.isVolatile()) || (Inner != Outer && Barriers && Loads))
        Seen.Obstacle = Obstacle;
      return false;
    }
    Loads |= IsLocal && isa<LoadInst>(I);
    Stores |= IsLocal && isa<StoreInst>(I);
    if (C.Target.asGroupBarrier(I))
      Barriers += Inner == Outer ? 1 : 2;
    Seen.MayBeNetwork = Loads && Stores && Barriers >= 2;
    return true;
  });
  return Seen;
}
