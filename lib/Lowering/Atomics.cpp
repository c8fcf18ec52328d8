//===- Atomics.cpp - Atomic functions -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Algorithms.h"
#include "Lowering/Collectives/Fold.h"
#include "Support/Bits.h"
#include "Support/ControlFlow.h"
#include "Target/Leader.h"

using namespace llvm;
using namespace wavelower;

/// Operations that only move bits work on integers, which every target has.
static Type *integerFor(Type *Ty) {
  return Type::getIntNTy(Ty->getContext(), Ty->getPrimitiveSizeInBits());
}

static Value *asInteger(IRBuilderBase &B, Value *V) {
  return B.CreateBitCast(V, integerFor(V->getType()));
}

static std::optional<Space> spaceOfObject(const Emitter &E, const Site &S) {
  return E.Target.spaceOf(
      S.operand(Role::Pointer)->getType()->getPointerAddressSpace());
}

/// An atomic orders its object's memory anyway. If the call names any other,
/// it has to order both.
static Synchronization syncOf(const Emitter &E, const Site &S) {
  Synchronization Sync = S.Sync;
  if (!Sync.Spaces.none()) {
    Sync.Spaces.Local |= spaceOfObject(E, S) != Space::Global;
    Sync.Spaces.Global |= spaceOfObject(E, S) != Space::Local;
  }
  return Sync;
}

AtomicRMWInst::BinOp wavelower::instructionFor(Combiner Op) {
  switch (Op) {
  case Combiner::Add:
    return AtomicRMWInst::Add;
  case Combiner::Sub:
    return AtomicRMWInst::Sub;
  case Combiner::SMin:
    return AtomicRMWInst::Min;
  case Combiner::UMin:
    return AtomicRMWInst::UMin;
  case Combiner::FMin:
    return AtomicRMWInst::FMin;
  case Combiner::SMax:
    return AtomicRMWInst::Max;
  case Combiner::UMax:
    return AtomicRMWInst::UMax;
  case Combiner::FMax:
    return AtomicRMWInst::FMax;
  case Combiner::And:
    return AtomicRMWInst::And;
  case Combiner::Or:
    return AtomicRMWInst::Or;
  case Combiner::Xor:
    return AtomicRMWInst::Xor;
  case Combiner::Exchange:
    return AtomicRMWInst::Xchg;
  case Combiner::Mul:
    break;
  }
  llvm_unreachable("no spelling has an atomic multiplication");
}

/// Left to itself, the back end combines the lanes' operands in a loop over the
/// lanes. A ladder of lane moves takes a tenth of the instructions.
static Value *updateOncePerWave(Emitter &E, const Site &S) {
  assert(E.Target.runsInLockStep() &&
         "one lane could not stand for the others");
  IRBuilderBase &B = E.B;
  E.Notes.setForm(S, "one atomic instruction for each wave");
  bool Subtracts = S.Combine == Combiner::Sub;
  LaneSet Lanes = E.lanesAt(S);
  FoldOp Needed = S.Call->use_empty() && !Lanes.IsPrefix
                      ? FoldOp::Reduce
                      : FoldOp::ExclusiveScan;
  Fold::Parts InWave = Fold(E, {Needed, Subtracts ? Combiner::Add : S.Combine,
                                *S.use(Role::Value)})
                           .overWave(Lanes);

  Value *Old = issueOnce(
      B, *E.Wave, Lanes, InWave.Inclusive, InWave.Total, [&](Value *Total) {
        return E.Mem.update(instructionFor(S.Combine),
                            E.Mem.forOneLane(S.operand(Role::Pointer)), Total,
                            syncOf(E, S));
      });
  return Subtracts ? B.CreateSub(Old, InWave.Own)
                   : combine(B, S.Combine, Old, InWave.Own);
}

static Value *update(Emitter &E, const Site &S) {
  IRBuilderBase &B = E.B;
  Value *Pointer = S.operand(Role::Pointer), *V = S.operand(Role::Value);
  if (!V)
    V = ConstantInt::get(S.ValueType, 1);

  if (S.Known.IsByOneLane) {
    E.Notes.setForm(S, "one atomic instruction, from one lane");
    Pointer = E.Mem.forOneLane(Pointer);
  }

  AtomicRMWInst::BinOp Op = instructionFor(S.Combine);
  if (S.ValueType->isFPOrFPVectorTy() &&
      (Op == AtomicRMWInst::Add || Op == AtomicRMWInst::Sub)) {
    // No chip subtracts natively, and adding the negation is exactly the same.
    V = Op == AtomicRMWInst::Sub ? B.CreateFNeg(V) : V;
    Op = AtomicRMWInst::FAdd;
  }
  if (!AtomicRMWInst::isFPOperation(Op))
    return B.CreateBitCast(
        E.Mem.update(Op, Pointer, asInteger(B, V), syncOf(E, S)), S.ValueType);

  if (E.Mem.gainsByDeviceMemory() && spaceOfObject(E, S) != Space::Local)
    E.Notes.addHint(
        S, "memory=device would allow a native instruction on more chips");
  return E.Mem.update(Op, Pointer, V, syncOf(E, S));
}

static Value *compareExchange(Emitter &E, const Site &S, Value *Expected) {
  Expected = asInteger(E.B, Expected);
  return E.Mem.compareExchange(S.operand(Role::Pointer), Expected,
                               asInteger(E.B, S.operand(Role::Value)),
                               syncOf(E, S), S.FailureOrder,
                               S.MayFailSpuriously);
}

static Value *compareExchangeInPlace(Emitter &E, const Site &S) {
  IRBuilderBase &B = E.B;
  Value *Slot = S.operand(Role::Other);
  Value *Outcome = compareExchange(E, S, B.CreateLoad(S.ValueType, Slot));
  Value *Succeeded = B.CreateExtractValue(Outcome, 1);
  Value *Old = B.CreateBitCast(B.CreateExtractValue(Outcome, 0), S.ValueType);
  // On success the store would change nothing, but may race: the exchange can
  // be what hands the expected value's memory to another work-item.
  if (isa<AllocaInst>(Slot->stripInBoundsOffsets()))
    B.CreateStore(Old, Slot);
  else
    emitIf(B, B.CreateNot(Succeeded), [&] { B.CreateStore(Old, Slot); });
  return Succeeded;
}

Value *wavelower::lowerAtomic(Emitter &E, const Site &S) {
  IRBuilderBase &B = E.B;
  Value *Pointer = S.operand(Role::Pointer), *V = S.operand(Role::Value);
  E.Notes.setForm(S, "one atomic instruction");
  if (any_of(ArrayRef<Role>{Role::Order, Role::Scope},
             [&](Role R) { return S.use(R) && !isa<Constant>(S.operand(R)); }))
    E.Notes.addHint(
        S, "a constant order and scope would avoid assuming the strongest");

  switch (narrowTo<OperationKind::Atomic>(S.Op)) {
  case AtomicOp::AtomicInit:
    E.Notes.setForm(S, "a plain store");
    B.CreateStore(V, Pointer);
    return nullptr;
  case AtomicOp::AtomicLoad:
    return B.CreateBitCast(
        E.Mem.load(integerFor(S.ValueType), Pointer, syncOf(E, S)),
        S.ValueType);
  case AtomicOp::AtomicStore:
    E.Mem.store(asInteger(B, V), Pointer, syncOf(E, S));
    return nullptr;
  case AtomicOp::AtomicUpdate:
    return S.Known.IsContendedInWave && E.Wave ? updateOncePerWave(E, S)
                                               : update(E, S);
  case AtomicOp::AtomicCompareExchange:
    return B.CreateBitCast(
        B.CreateExtractValue(compareExchange(E, S, S.operand(Role::Other)), 0),
        S.ValueType);
  case AtomicOp::AtomicCompareExchangeInPlace:
    return compareExchangeInPlace(E, S);
  case AtomicOp::FlagTestAndSet:
    return B.CreateIsNotNull(E.Mem.update(AtomicRMWInst::Xchg, Pointer,
                                          B.getInt32(1), syncOf(E, S)));
  case AtomicOp::FlagClear:
    E.Mem.store(B.getInt32(0), Pointer, syncOf(E, S));
    return nullptr;
  }
  llvm_unreachable("unknown operation");
}
