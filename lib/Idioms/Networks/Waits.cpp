//===- Waits.cpp - Keeps the waits of barriers in loops -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Idioms.h"
#include "Idioms/Networks/Accesses.h"
#include "Idioms/Networks/Layout.h"
#include "Idioms/Networks/Search.h"

using namespace llvm;
using namespace wavelower;

bool wavelower::keepWaitsInLoops(const IdiomContext &C) {
  const auto &Order = layoutOf(C).Order;
  auto IsEarlier = [&](const Instruction &A, const Instruction &B) {
    return A.getParent() == B.getParent()
               ? A.comesBefore(&B)
               : Order.lookup(A.getParent()) < Order.lookup(B.getParent());
  };

  SmallVector<Instruction *> Exposed;
  for (Instruction *Barrier : barriersIn(C)) {
    if (!C.get<CycleAnalysis>().getCycle(Barrier->getParent()) ||
        !C.Target.asGroupBarrier(*Barrier)->Local)
      continue;
    bool IsExposed = false;
    bool IsComplete =
        walkFrom(*Barrier, Direction::Backward, [&](Instruction &I) {
          Access Effect = Access::of(I, C.Target);
          if (Effect.Writes && Effect.Spaces.Local) {
            IsExposed |= IsEarlier(*Barrier, I);
            return false;
          }
          return !C.Target.asGroupBarrier(I).value_or(FencedSpaces()).Local;
        });
    if (IsExposed || !IsComplete)
      Exposed.push_back(Barrier);
  }

  bool Changed = false;
  for (Instruction *Barrier : Exposed) {
    // Before its fences, so that it is still seen to have them.
    C.B.SetInsertPoint(&fencesBefore(*Barrier));
    Changed |= C.Wave.waitForLocalStores();
  }
  return Changed;
}
