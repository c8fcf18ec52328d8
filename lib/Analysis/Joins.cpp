//===- Joins.cpp - Where paths part and meet again ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/Joins.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace wavelower;

BasicBlock *Joins::forkOf(BasicBlock &Join) const {
  const Cycle *Loop = Cycles.getCycle(&Join);
  if (Loop && !Loop->isReducible())
    return nullptr;

  // Lanes that leave an inner loop parted before they entered it.
  DomTreeNode *Node = Dominators.getNode(&Join)->getIDom();
  for (; Node && Cycles.getCycle(Node->getBlock()) != Loop;
       Node = Node->getIDom())
    if (Loop && !Loop->contains(Node->getBlock()))
      return nullptr;
  if (!Node || !PostDominators.dominates(&Join, Node->getBlock()))
    return nullptr;

  // No lane may start the loop's next round on the way.
  SetVector<BasicBlock *> Between;
  Between.insert(Node->getBlock());
  for (size_t Next = 0; Loop && Next < Between.size(); ++Next)
    for (BasicBlock *Successor : successors(Between[Next])) {
      if (Successor == Loop->getHeader())
        return nullptr;
      if (Successor != &Join)
        Between.insert(Successor);
    }
  return Node->getBlock();
}
