//===- Fences.cpp - Fences and barriers -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Algorithms.h"

using namespace llvm;
using namespace wavelower;

static void emitBarrier(Emitter &E, const Site &S) {
  const auto &[Order, Reach, Spaces] = S.Sync;
  if (S.Among == Scope::WorkGroup) {
    E.Notes.setForm(S, "a barrier");
    E.Mem.barrier(Reach, Spaces);
    return;
  }
  E.Notes.setForm(S, "a wave barrier");
  E.Mem.fence({AtomicOrdering::Release, Reach, Spaces});
  E.Wave->converge(E.Item.wholeWave());
  E.Mem.fence({AtomicOrdering::Acquire, Reach, Spaces});
}

Value *wavelower::lowerFence(Emitter &E, const Site &S) {
  switch (narrowTo<OperationKind::Fence>(S.Op)) {
  case FenceOp::AsyncCopy:
    return lowerAsyncCopy(E, S);
  case FenceOp::Fence:
    E.Notes.setForm(S, "a fence");
    if (S.Sync.Order != AtomicOrdering::Monotonic)
      E.Mem.fenceOnItsOwn(S.Sync);
    break;
  case FenceOp::Barrier:
    emitBarrier(E, S);
    break;
  }
  if (!S.Settled)
    E.Notes.addHint(
        S, "constant flags, order and scope would allow a weaker fence");
  return nullptr;
}
