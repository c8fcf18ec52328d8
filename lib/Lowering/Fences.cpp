//===- Fences.cpp - Fences and barriers -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Lowering.h"

using namespace llvm;
using namespace wavelower;

Value *wavelower::lowerFence(Emitter &E, Site &S) {
  const auto &[Order, Reach, Spaces] = S.Sync;
  if (S.Op == Operation::Fence) {
    S.Form = "a fence";
    if (Order != AtomicOrdering::Monotonic)
      E.Mem.fence(S.Sync);
  } else if (S.Among == Scope::WorkGroup) {
    S.Form = "a barrier";
    E.Mem.barrier(Reach, Spaces);
  } else {
    S.Form = "a wave barrier";
    E.Mem.fence({AtomicOrdering::Release, Reach, Spaces});
    E.Lanes->converge(E.Item.wholeWave());
    E.Mem.fence({AtomicOrdering::Acquire, Reach, Spaces});
  }
  if (!S.Settled)
    S.Hints.push_back(
        "constant flags, order and scope would allow a weaker fence");
  return nullptr;
}
