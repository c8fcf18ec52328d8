//===- NeededLanes.cpp - The lanes in which a value matters ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/NeededLanes.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace wavelower;

constexpr unsigned MaxUserDepth = 48;

NeededLanes::NeededLanes(Function &F, const DominatorTree &Dominators,
                         const Shuffler &Shuffles, LaneValues &Values)
    : Shuffles(Shuffles), Values(Values) {
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F)) {
    LaneMask Lanes = Block->isEntryBlock() ? Values.allLanes() : 0;
    for (BasicBlock *From : predecessors(Block))
      // A lane that comes round a loop has been here before.
      if (!Dominators.dominates(Block, From))
        Lanes |= Reaching.contains(From) ? lanesOnEdge(*From, *Block)
                                         : Values.allLanes();
    Reaching[Block] = Lanes;
  }
}

LaneMask NeededLanes::lanesOnEdge(BasicBlock &From, const BasicBlock &To) {
  LaneMask Lanes = Reaching.lookup(&From);
  auto *Branch = dyn_cast<BranchInst>(From.getTerminator());
  if (Branch && !all_equal(Branch->successors()))
    Lanes &= Values.lanesWhere(Branch->getCondition(),
                               Branch->getSuccessor(0) == &To);
  return Lanes;
}

/// Whether any operands will do, and affect nothing but this lane's result.
static bool isPureWithinLane(const Instruction &I) {
  if (isa<CallBase>(I) && !isa<IntrinsicInst>(I))
    return false;
  return !isConvergent(I) && !I.mayReadOrWriteMemory() && !I.isIntDivRem() &&
         isSafeToSpeculativelyExecute(&I);
}

LaneMask NeededLanes::neededBy(Use &U, unsigned Depth) {
  auto &User = *cast<Instruction>(U.getUser());
  if (auto *Phi = dyn_cast<PHINode>(&User))
    return lanesOnEdge(*Phi->getIncomingBlock(U), *Phi->getParent()) &
           of(User, Depth);

  if (&U == Shuffles.dataOf(User)) {
    std::optional<LaneSources> Sources =
        Values.sourcesOf(User, of(User, Depth));
    if (!Sources)
      return Values.allLanes();
    LaneMask Read = 0;
    for (int8_t Source : *Sources)
      Read |= Source == AnyLane ? 0 : LaneMask(1) << Source;
    return Read;
  }
  // Some, such as readlane, even see lanes that are not running.
  if (isConvergent(User))
    return Values.allLanes();

  if (!isPureWithinLane(User))
    return Reaching.lookup(User.getParent());
  LaneMask Lanes = of(User, Depth);
  if (isa<SelectInst>(User) && U.getOperandNo() != 0 &&
      User.getOperand(0)->getType()->isIntegerTy())
    Lanes &= Values.lanesWhere(User.getOperand(0), U.getOperandNo() == 1);
  return Lanes;
}

LaneMask NeededLanes::of(Instruction &I, unsigned Depth) {
  // All lanes, until it is worked out: that is what a cycle sees.
  auto [Entry, IsNew] = Needed.try_emplace(&I, Values.allLanes());
  if (!IsNew || Depth == MaxUserDepth)
    return Entry->second;
  LaneMask Lanes = 0;
  for (Use &U : I.uses())
    if (Lanes != Values.allLanes())
      Lanes |= neededBy(U, Depth + 1);
  return Needed[&I] = Lanes;
}
