//===- Accesses.cpp - Who touches which bytes of local memory -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Networks/Accesses.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace wavelower;

constexpr unsigned MaxVisits = 4096;

/// Returns whether the local arrays that \p Pointer may point into are known.
static bool addTargets(Access &Effect, Value *Pointer, const Platform &Target) {
  auto SpaceOf = [&](const Value *V) {
    return Target.spaceOf(
        V->getType()->getScalarType()->getPointerAddressSpace());
  };
  std::optional<Space> Named = SpaceOf(Pointer);
  if (Named == Space::Private ||
      Target.isConstantSpace(Pointer->getType()->getPointerAddressSpace()))
    return true;
  if (Named != Space::Local && Named != Space::Generic) {
    Effect.Spaces.Global = true;
    return true;
  }

  SmallVector<const Value *, 4> Objects;
  getUnderlyingObjects(Pointer, Objects);
  bool AreKnown = true;
  for (const Value *Object : Objects) {
    if (isa<AllocaInst>(Object))
      continue;
    // A kernel's argument points into local memory only if its type says so.
    bool IsWhole = isa<GlobalVariable, Argument>(Object);
    std::optional<Space> Where =
        Named == Space::Local ? Named : SpaceOf(Object);
    Effect.Spaces.Global |= Where != Space::Local;
    if (Where != Space::Local && (IsWhole || Where != Space::Generic))
      continue;
    Effect.Spaces.Local = true;
    AreKnown &= IsWhole;
    Effect.Bases.push_back(canonicalBase(const_cast<Value *>(Object)));
  }
  return AreKnown;
}

Access Access::of(Instruction &I, const Platform &Target) {
  Access Effect;
  if (!I.mayReadOrWriteMemory() || isa<FenceInst>(I) ||
      Target.asGroupBarrier(I))
    return Effect;
  Effect.Reads = I.mayReadFromMemory();
  Effect.Writes = I.mayWriteToMemory();

  SmallVector<Value *, 2> Pointers;
  auto *Call = dyn_cast<CallBase>(&I);
  if (auto *Store = dyn_cast<StoreInst>(&I)) {
    Pointers.push_back(Store->getPointerOperand());
  } else if (!Call) {
    Pointers.push_back(I.getOperand(0));
  } else if (isa<IntrinsicInst>(Call) ||
             Call->onlyAccessesInaccessibleMemOrArgMem()) {
    for (Value *Argument : Call->args())
      if (Argument->getType()->isPtrOrPtrVectorTy())
        Pointers.push_back(Argument);
    // It may have a texture's handle, or the like.
    Effect.Spaces.Global = !Call->onlyAccessesInaccessibleMemOrArgMem();
  } else {
    Effect.Spaces = {/*Local=*/true, /*Global=*/true};
  }

  bool AreKnown = true;
  for (Value *Pointer : Pointers)
    AreKnown &= addTargets(Effect, Pointer, Target);
  if (!AreKnown)
    Effect.Bases.clear();
  return Effect;
}

void Access::addWholeArrays(std::vector<Span> &Spans, unsigned Item) const {
  if (Bases.empty())
    Spans.push_back(Span::all(nullptr, Item));
  for (Value *Base : Bases)
    Spans.push_back(Span::all(Base, Item));
}

std::vector<Span> wavelower::spansOf(Instruction &I, const Access &Effect,
                                     ItemValues &Values) {
  assert(Effect.Spaces.Local && "it has no spans");
  const Terms *Addresses = nullptr;
  int32_t Bytes = 0;
  if (isa<LoadInst, StoreInst>(I)) {
    Addresses = &Values.of(getLoadStorePointerOperand(&I));
    Bytes = I.getDataLayout().getTypeStoreSize(getLoadStoreType(&I));
  }
  std::vector<Span> Spans;
  BitVector Items = Values.mayRun(*I.getParent());
  for (unsigned Item : Items.set_bits()) {
    if (Term At = Addresses ? (*Addresses)[Item] : Term();
        At.Kind == Term::Address) {
      Spans.push_back({At.V, At.Number, At.Number + Bytes, Item});
      continue;
    }
    Effect.addWholeArrays(Spans, Item);
  }
  return Spans;
}

bool wavelower::walkFrom(Instruction &From, Direction Way,
                         function_ref<bool(Instruction &)> Visit) {
  SmallVector<Instruction *> Pending;
  SmallPtrSet<BasicBlock *, 16> Entered;
  auto GoOnFrom = [&](Instruction &I) {
    if (Instruction *Next =
            Way == Direction::Forward ? I.getNextNode() : I.getPrevNode()) {
      Pending.push_back(Next);
    } else if (Way == Direction::Forward) {
      for (BasicBlock *Block : successors(&I))
        if (Entered.insert(Block).second)
          Pending.push_back(&Block->front());
    } else {
      for (BasicBlock *Block : predecessors(I.getParent()))
        if (Entered.insert(Block).second)
          Pending.push_back(&Block->back());
    }
  };
  GoOnFrom(From);
  for (unsigned Visits = 0; !Pending.empty(); ++Visits) {
    if (Visits == MaxVisits)
      return false;
    Instruction *I = Pending.pop_back_val();
    if (I != &From && Visit(*I))
      GoOnFrom(*I);
  }
  return true;
}
