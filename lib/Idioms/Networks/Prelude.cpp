//===- Prelude.cpp - The stores just before a network ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Networks/Prelude.h"

using namespace llvm;
using namespace wavelower;

constexpr unsigned MaxPreludeSize = 256, MaxHints = 8;

/// The terminator from which all work-items go on to \p Block, without writing
/// local memory or waiting on the way. Null if there is none.
static Instruction *quietWayInto(const IdiomContext &C, BasicBlock &Block) {
  DomTreeNode *Above = C.get<DominatorTreeAnalysis>()[&Block]->getIDom();
  if (!Above ||
      !C.get<PostDominatorTreeAnalysis>().dominates(&Block, Above->getBlock()))
    return nullptr;
  Instruction *Branch = Above->getBlock()->getTerminator();
  bool IsQuiet = C.areInOneLoop(*Branch, Block.front());
  return walkFrom(Block.front(), Direction::Backward,
                  [&](Instruction &I) {
                    Access Effect = Access::of(I, C.Target);
                    IsQuiet &= !(Effect.Writes && Effect.Spaces.Local) &&
                               !C.Target.asGroupBarrier(I) &&
                               I.getParent() != &Block;
                    return IsQuiet && &I != Branch;
                  }) &&
                 IsQuiet
             ? Branch
             : nullptr;
}

Prelude::Prelude(const IdiomContext &C, ItemValues &Values,
                 Instruction &Point) {
  findReaches(C, Values, Point);
  Instruction *I = &Point;
  for (unsigned Left = MaxPreludeSize; Left; --Left) {
    I = I->getPrevNode() ? I->getPrevNode() : quietWayInto(C, *I->getParent());
    if (!I || C.Target.asGroupBarrier(*I))
      return;
    Access Effect = Access::of(*I, C.Target);
    if (!Effect.Writes || !Effect.Spaces.Local)
      continue;
    auto *Store = dyn_cast<StoreInst>(I);
    if (!Store || !Store->isSimple() || !add(*Store, Values))
      return;
  }
}

void Prelude::findReaches(const IdiomContext &C, ItemValues &Values,
                          Instruction &Point) {
  unsigned Left = MaxHints;
  walkFrom(Point, Direction::Backward, [&](Instruction &I) {
    if (!Left || C.Target.asGroupBarrier(I))
      return false;
    if (Access Effect = Access::of(I, C.Target);
        isa<StoreInst>(I) && Effect.Spaces.Local) {
      --Left;
      for (const Span &Bytes : spansOf(I, Effect, Values))
        if (Bytes.isExact())
          Reaches[Bytes.Base] = std::max(Reaches.lookup(Bytes.Base), Bytes.End);
    }
    return true;
  });
}

/// The stores that are here already come later, and so prevail.
bool Prelude::add(StoreInst &Store, ItemValues &Values) {
  const Terms &Addresses = Values.of(Store.getPointerOperand());
  if (!all_of(Addresses, [](Term At) { return At.Kind == Term::Address; }))
    return false;
  Value *V = Store.getValueOperand();
  int32_t Size = Store.getDataLayout().getTypeStoreSize(V->getType());
  bool IsKeptByAll = true;
  for (Term At : Addresses) {
    Span Bytes{At.V, At.Number, At.Number + Size};
    ByOffset &Array = Arrays[At.V];
    auto Above = Array.lower_bound(Bytes.End);
    if (Above != Array.begin() &&
        std::prev(Above)->second.Bytes.overlaps(Bytes))
      IsKeptByAll = false;
    else
      Array.emplace_hint(Above, At.Number, Stored{Bytes, V});
  }
  if (IsKeptByAll)
    Stores.try_emplace(V, &Store);
  return true;
}

const Prelude::Stored *Prelude::find(const Span &Bytes) const {
  auto Array = Arrays.find(Bytes.Base);
  if (Array == Arrays.end())
    return nullptr;
  auto Entry = Array->second.find(Bytes.Begin);
  return Entry != Array->second.end() && Entry->second.Bytes.End == Bytes.End
             ? &Entry->second
             : nullptr;
}
