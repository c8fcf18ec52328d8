//===- GlobalOrder.cpp - Barriers that are used for more than they say ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Idioms.h"
#include "Idioms/Networks/Accesses.h"
#include "Idioms/Networks/Search.h"
#include "Target/Memory.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace wavelower;

/// Enough for an unrolled scan between the store and the load.
constexpr unsigned MaxBarriersPassed = 32;

/// Whether a buffer that is stored to just before \p Barrier is loaded from
/// after it, at what may be another work-item's address.
static bool passesGlobalData(const IdiomContext &C, Instruction &Barrier) {
  SmallDenseMap<const Value *, const Value *> StoredAt;
  walkFrom(Barrier, Direction::Backward, [&](Instruction &I) {
    if (isa<StoreInst>(I) && Access::of(I, C.Target).Spaces.Global) {
      const Value *Address = getLoadStorePointerOperand(&I);
      const Value *&Known =
          StoredAt.try_emplace(getUnderlyingObject(Address), Address)
              .first->second;
      Known = Known == Address ? Address : nullptr;
    }
    return !C.Target.asGroupBarrier(I);
  });
  if (StoredAt.empty())
    return false;

  bool Passes = false;
  unsigned Barriers = 0;
  walkFrom(Barrier, Direction::Forward, [&](Instruction &I) {
    if (auto *Load = dyn_cast<LoadInst>(&I)) {
      const Value *Address = Load->getPointerOperand();
      auto Stored = StoredAt.find(getUnderlyingObject(Address));
      Passes |= Stored != StoredAt.end() && Stored->second != Address;
    }
    std::optional<FencedSpaces> Ordered = C.Target.asGroupBarrier(I);
    return !Passes &&
           (!Ordered || (!Ordered->Global && ++Barriers <= MaxBarriersPassed));
  });
  return Passes;
}

bool wavelower::orderGlobalData(const IdiomContext &C) {
  std::unique_ptr<Memory> Fences = C.Target.createMemory(C.B, C.Opts.Memory);
  FencedSpaces Global{/*Local=*/false, /*Global=*/true};
  bool Changed = false;
  for (Instruction *Barrier : barriersIn(C)) {
    FencedSpaces Ordered = *C.Target.asGroupBarrier(*Barrier);
    if (!Ordered.Local || Ordered.Global || !passesGlobalData(C, *Barrier))
      continue;
    C.B.SetInsertPoint(Barrier);
    Fences->fence({AtomicOrdering::Release, Scope::WorkGroup, Global});
    C.B.SetInsertPoint(Barrier->getNextNode());
    Fences->fence({AtomicOrdering::Acquire, Scope::WorkGroup, Global});
    makeFencesAlike(*Barrier);
    Changed = true;
  }
  return Changed;
}
