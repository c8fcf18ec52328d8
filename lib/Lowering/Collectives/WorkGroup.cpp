//===- WorkGroup.cpp - Work-group collectives -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Algorithms.h"
#include "Lowering/Collectives/Fold.h"
#include "Lowering/Exchange/Batch.h"

using namespace llvm;
using namespace wavelower;

/// The three local ids of a broadcast's source. Those not given are 0.
static SmallVector<Value *, 3> sourceIds(IRBuilderBase &B, const Site &S) {
  SmallVector<Value *, 3> Ids;
  for (Role R : {Role::Index, Role::IndexY, Role::IndexZ})
    if (Value *Id = S.operand(R))
      Ids.push_back(Id);
  if (auto *Vector = dyn_cast<FixedVectorType>(Ids.front()->getType())) {
    Value *All = Ids.pop_back_val();
    for (unsigned Dim = 0; Dim < Vector->getNumElements(); ++Dim)
      Ids.push_back(B.CreateExtractElement(All, Dim));
  }
  for (Value *&Id : Ids)
    Id = B.CreateZExtOrTrunc(Id, B.getInt32Ty());
  Ids.resize(3, B.getInt32(0));
  return Ids;
}

namespace {
/// The source work-item publishes its value; everyone reads it.
class Broadcast : public Exchange {
public:
  using Exchange::Exchange;

  Type *slotType() const override { return S.ValueType; }

  Value *prepare() override {
    if (S.IndexIsLinear)
      return E.B.CreateICmpEQ(E.Item.linearId(), S.operand(Role::Index));
    Value *IsSource = E.B.getTrue();
    for (auto [Dim, Id] : enumerate(sourceIds(E.B, S)))
      IsSource =
          E.B.CreateAnd(E.B.CreateICmpEQ(E.Item.localId(Dim), Id), IsSource);
    return IsSource;
  }

  void publish(Value *Slot, Align Alignment) override {
    E.B.CreateAlignedStore(S.operand(Role::Value), Slot, Alignment);
  }

  Value *collect(Value *Slot, Align Alignment) override {
    return E.B.CreateAlignedLoad(S.ValueType, Slot, Alignment);
  }
};
} // namespace

static bool needsNoExchange(Emitter &E, const Site &S) {
  return E.Item.isOneWave() ||
         (S.Op == Operation::Broadcast ? S.Known.UniformValue
                                       : Fold(E, S).isRepetition());
}

static bool hasRoomForWholeBanks(const Emitter &E) {
  // Both banks, and as much again for the scratch of other files' helpers.
  constexpr unsigned Room = 4 * MaxBankBytes;
  return E.Facts.OwnLocalBytes + Room <= E.Wave->localMemoryBytes();
}

/// HIP and CUDA cannot state a block's size, so they get forms of their own.
static bool picksFormForBlocks(const Emitter &E) {
  return E.Facts.IsOffload && E.Opts.GroupFold == GroupFoldKind::Auto;
}

/// The other forms need the size to be fast.
static bool prefersAtomics(Emitter &E, const Fold &F) {
  return picksFormForBlocks(E) && E.Target.runsInLockStep() &&
         canFoldAtomically(F) &&
         (F.isReduction() ||
          (E.Facts.HasKnownCallers && hasRoomForWholeBanks(E)));
}

static bool prefersRaking(Emitter &E, const Fold &F) {
  if (F.isOfBooleans())
    return false;
  if (E.Opts.GroupFold != GroupFoldKind::Auto)
    return E.Opts.GroupFold == GroupFoldKind::Raking;
  // A kernel in another file may have no room for it.
  return E.Facts.HasKnownCallers && E.Wave->gainsByRaking(E.Item.maxWaves()) &&
         !E.Wave->reducesNatively(F.op(), F.type());
}

std::unique_ptr<Exchange> wavelower::createGroupExchange(Emitter &E,
                                                         const Site &S) {
  // Even in one wave, the library's callers count on a barrier.
  if (!S.MimicsLibrary && needsNoExchange(E, S))
    return nullptr;
  if (S.MimicsLibrary ||
      (S.Op != Operation::Broadcast && prefersAtomics(E, Fold(E, S)))) {
    E.Notes.setForm(S, "an atomic for each wave between two barriers");
    return createAtomicFold(E, S);
  }
  const GroupShape &Shape = E.Item.shape();
  bool IsOpenCL = !E.Facts.IsOffload;
  if (!E.Facts.HasKnownCallers)
    E.Notes.addHint(
        S,
        "its function is exported, so it must suit any group; make it static");
  else if (IsOpenCL && !Shape.Size[0])
    E.Notes.addHint(S, "a reqd_work_group_size would simplify it, and remove "
                       "the barrier if that is one wave");
  else if (!IsOpenCL && Shape.MaxItems == GroupShape::Largest)
    E.Notes.addHint(
        S, "__launch_bounds__ with the usual block size would simplify it");
  if (S.Op == Operation::Broadcast) {
    E.Notes.setForm(S, "a store to local memory and one barrier");
    return std::make_unique<Broadcast>(E, S);
  }
  if (IsOpenCL && !Shape.NeverShort)
    E.Notes.addHint(
        S, "-cl-uniform-work-group-size would rule out a short last group");
  Fold F(E, S);
  if (prefersRaking(E, F)) {
    if (hasRoomForWholeBanks(E)) {
      E.Notes.setForm(S, "raking by one wave between two barriers");
      return picksFormForBlocks(E) ? createAdaptiveFold(E, S)
                                   : createRakingFold(E, S);
    }
    E.Notes.addHint(S, "with more local memory to spare it would be raked");
  }
  E.Notes.setForm(S,
                  F.isOfBooleans()
                      ? "a ballot in each wave and one barrier"
                      : "a ladder of lane moves in each wave and one barrier");
  return createDirectFold(E, S);
}

std::unique_ptr<Exchange> wavelower::createLoneExchange(Emitter &E,
                                                        const Site &S) {
  // With fewer, the first wave's share outweighs what the others save.
  constexpr unsigned MinWaves = 4;
  if (S.kind() != OperationKind::Fold || S.MimicsLibrary ||
      !picksFormForBlocks(E) || !E.Target.runsInLockStep() ||
      !E.Facts.HasKnownCallers || !hasRoomForWholeBanks(E))
    return nullptr;
  bool MayHaveWholeWaves = E.Item.isMultipleOf(E.Wave->size()) ||
                           (mayTestGroups(E, *S.Call->getFunction()) &&
                            E.Item.shape().MaxItems % E.Wave->size() == 0);
  if (!MayHaveWholeWaves || E.Item.maxWaves() < MinWaves)
    return nullptr;
  if (Fold F(E, S); F.isOfBooleans() || prefersAtomics(E, F))
    return nullptr;
  E.Notes.setForm(S, "raking by one wave between two barriers");
  return createAdaptiveFold(E, S);
}

Value *wavelower::lowerGroupBroadcast(Emitter &E, const Site &S) {
  assert(S.Op == Operation::Broadcast && "no other move serves a work-group");
  if (S.Known.UniformValue)
    return lowerWaveMove(E, S);
  assert(E.Item.isOneWave() && "it needs an exchange");
  E.Notes.setForm(S, "a read of one lane, as the group is one wave");
  LaneSet Lanes = E.Item.wholeWave();
  return E.Wave->readLane(Lanes, S.operand(Role::Value),
                          S.IndexIsLinear
                              ? S.operand(Role::Index)
                              : E.Item.linearize(sourceIds(E.B, S)));
}

Value *wavelower::lowerGroupFold(Emitter &E, const Site &S) {
  if (E.Item.isOneWave())
    return lowerWaveFold(E, S);
  IRBuilderBase &B = E.B;
  E.Notes.setForm(S, "arithmetic on a uniform value");
  Fold F(E, S);
  if (F.isReduction())
    return F.result(F.repeat(E.Item.groupItems()));
  return F.result(
      F.repeat(B.CreateAdd(E.Item.linearId(), B.getInt32(F.isInclusive()))));
}
