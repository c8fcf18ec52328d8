//===- Reconvergence.cpp - Rejoins lanes that do not run in lock step -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Reconvergence.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/CycleInfo.h"

using namespace llvm;
using namespace wavelower;

/// The block at whose end the paths that meet in \p Join part, if each lane
/// that passes it goes on to pass \p Join exactly once.
static BasicBlock *forkOf(BasicBlock &Join, const DominatorTree &Dominators,
                          const PostDominatorTree &PostDominators,
                          const CycleInfo &Cycles) {
  const Cycle *Loop = Cycles.getCycle(&Join);
  if (Loop && (!Loop->isReducible() ||
               any_of(predecessors(Loop->getHeader()), [&](BasicBlock *Latch) {
                 return Loop->contains(Latch) &&
                        !Dominators.dominates(&Join, Latch);
               })))
    return nullptr;

  // Lanes that leave an inner loop parted before they entered it.
  DomTreeNode *Node = Dominators.getNode(&Join)->getIDom();
  for (; Node && Cycles.getCycle(Node->getBlock()) != Loop;
       Node = Node->getIDom())
    if (Loop && !Loop->contains(Node->getBlock()))
      return nullptr;
  if (!Node || Node->getBlock()->getSingleSuccessor() == &Join ||
      !PostDominators.dominates(&Join, Node->getBlock()))
    return nullptr;
  return Node->getBlock();
}

void wavelower::enforceReconvergence(Function &F, Emitter &E) {
  DominatorTree Dominators(F);
  PostDominatorTree PostDominators(F);
  CycleInfo Cycles;
  Cycles.compute(F);
  for (BasicBlock &Join : F) {
    BasicBlock *Fork = forkOf(Join, Dominators, PostDominators, Cycles);
    if (!Fork || Join.isEHPad())
      continue;
    E.B.SetInsertPoint(Fork->getTerminator());
    LaneSet Lanes = E.Item.activeLanes();
    E.B.SetInsertPoint(Join.getFirstInsertionPt());
    E.Lanes->converge(Lanes);
  }
}
