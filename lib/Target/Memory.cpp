//===- Memory.cpp - Atomics, fences and address spaces --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/Memory.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace wavelower;

static Align naturalAlignment(Type *Ty) {
  return Align(Ty->getPrimitiveSizeInBits() / 8);
}

Value *Memory::load(Type *Ty, Value *Pointer, const Synchronization &Sync) {
  LoadInst *Load = B.CreateAlignedLoad(Ty, Pointer, naturalAlignment(Ty));
  Load->setAtomic(Sync.Order, scopeOf(Sync));
  return Load;
}

std::array<Value *, 2> Memory::loadPair(Value *Pointer) {
  constexpr Synchronization Relaxed{AtomicOrdering::Monotonic, Scope::Device};
  Type *Word = B.getInt64Ty();
  return {load(Word, Pointer, Relaxed),
          load(Word, B.CreateConstInBoundsGEP1_64(Word, Pointer, 1), Relaxed)};
}

void Memory::store(Value *V, Value *Pointer, const Synchronization &Sync) {
  B.CreateAlignedStore(V, Pointer, naturalAlignment(V->getType()))
      ->setAtomic(Sync.Order, scopeOf(Sync));
}

Value *Memory::update(AtomicRMWInst::BinOp Op, Value *Pointer, Value *V,
                      const Synchronization &Sync) {
  return B.CreateAtomicRMW(Op, Pointer, V, naturalAlignment(V->getType()),
                           Sync.Order, scopeOf(Sync));
}

Value *Memory::compareExchange(Value *Pointer, Value *Expected, Value *Desired,
                               const Synchronization &Sync,
                               AtomicOrdering OnFailure, bool IsWeak) {
  // One scope serves both outcomes, so it must suit the stronger order.
  Synchronization Merged = Sync;
  Merged.Order = getMergedAtomicOrdering(Sync.Order, OnFailure);
  AtomicCmpXchgInst *Exchange = B.CreateAtomicCmpXchg(
      Pointer, Expected, Desired, naturalAlignment(Desired->getType()),
      Sync.Order, OnFailure, scopeOf(Merged));
  Exchange->setWeak(IsWeak);
  return Exchange;
}

std::optional<Synchronization> Memory::synchronizationOf(AtomicOrdering Order,
                                                         SyncScope::ID Id) {
  // The widest first, because several may share a name.
  for (Scope Reach : {Scope::System, Scope::Device, Scope::WorkGroup,
                      Scope::SubGroup, Scope::WorkItem})
    for (bool OrdersBoth : {false, true})
      if (Synchronization Sync{Order, Reach, {OrdersBoth, OrdersBoth}};
          scopeOf(Sync) == Id)
        return Sync;
  return std::nullopt;
}

DenormalMode Memory::denormalMode(Type *Ty) const {
  return B.GetInsertBlock()->getParent()->getDenormalMode(
      Ty->getFltSemantics());
}

Value *Memory::loadInvariant(Type *Ty, Value *Pointer) {
  LoadInst *Load = B.CreateAlignedLoad(Ty, Pointer, naturalAlignment(Ty));
  for (unsigned Promise :
       {LLVMContext::MD_invariant_load, LLVMContext::MD_noundef})
    Load->setMetadata(Promise, MDNode::get(B.getContext(), {}));
  return Load;
}

bool wavelower::isFenceSeparator(const Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && Call->getIntrinsicID() == Intrinsic::sideeffect;
}
