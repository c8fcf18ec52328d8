//===- WorkGroup.cpp - Work-group collectives -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Fold.h"
#include "Support/Bits.h"
#include "Support/ControlFlow.h"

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

/// Each wave publishes the fold of its lanes. A reduction then combines the
/// totals of all waves, a scan those of the waves before its own.
class DirectFold : public Exchange {
public:
  DirectFold(Emitter &E, Site &S) : Exchange(E, S), F(E, S) {}

  Type *slotType() const override {
    return ArrayType::get(totalType(), PowerOf2Ceil(E.Item.maxWaves()));
  }

  Value *prepare() override {
    Lanes = E.Item.wholeWave();
    InWave = F.overWave(Lanes);
    LinearId = E.Item.linearId();
    return InWave.Inclusive ? E.Item.isLastOf(Lanes) : E.Item.isFirstOf(Lanes);
  }

  void publish(Value *Slot, Align) override {
    IRBuilderBase &B = E.B;
    Value *Total = InWave.Inclusive ? InWave.Inclusive : InWave.Total;
    if (packsVotes() && F.op() == Combiner::And)
      Total = B.CreateNot(Total);
    // In a first lane the shift is exact, and folds into the element's scale.
    Value *Index = B.CreateLShr(LinearId, Log2_32(E.Lanes->size()), "",
                                /*isExact=*/!InWave.Inclusive);
    B.CreateStore(B.CreateZExt(Total, totalType()),
                  B.CreateInBoundsGEP(totalType(), Slot, Index));
  }

  Value *collect(Value *Slot, Align Alignment) override {
    Value *Combined = combineTotals(Slot, Alignment);
    return F.result(isReduction() ? Combined
                                  : combine(E.B, F.op(), Combined, InWave.Own));
  }

private:
  bool isReduction() const { return S.Op == Operation::Reduce; }
  /// The most totals that one wave combines.
  unsigned maxTotals() const { return E.Item.maxWaves() - !isReduction(); }
  bool packsVotes() const { return S.Logical && E.Item.maxWaves() <= 8; }
  Type *totalType() const {
    return S.Logical ? E.B.getIntNTy(packsVotes() ? 8 : 32) : F.type();
  }

  Value *combineTotals(Value *Slot, Align Alignment);
  Value *combineVotes(Value *Slot, Align Alignment, Value *Count);
  Value *combineInEachLane(Value *Slot, Align Alignment, Value *Count);
  Value *combineAcrossLanes(Value *Slot, Value *Count);
  Value *combineOneByOne(Value *Slot, Value *Count);
  Value *hasFewerLanesThan(Value *Count);

  Fold F;
  LaneSet Lanes = {};
  Fold::Parts InWave = {};
  Value *LinearId = nullptr;
};
} // namespace

Value *DirectFold::combineTotals(Value *Slot, Align Alignment) {
  // For a scan there may be none.
  Value *Count =
      isReduction() ? E.Item.wavesFor(E.Item.groupItems()) : E.Item.waveIndex();
  if (packsVotes())
    return combineVotes(Slot, Alignment, Count);

  // A total that is sure to be there needs no test, which makes it cheaper.
  bool AreFew = maxTotals() <=
                E.Lanes->foldsSeriallyUpTo() * (isa<Constant>(Count) ? 2 : 1);
  Value *Combined;
  if (AreFew && !E.Lanes->reducesNatively(F.op(), totalType())) {
    Combined = combineInEachLane(Slot, Alignment, Count);
  } else {
    Count = isReduction() ? Count : E.Item.uniformWaveIndex();
    Combined = combineAcrossLanes(Slot, Count);
    Combined = emitIf(
        E.B, hasFewerLanesThan(Count),
        [&] { return combineOneByOne(Slot, Count); }, Combined);
  }
  return S.Logical ? E.B.CreateTrunc(Combined, F.type()) : Combined;
}

/// A byte for each wave, so that one load and one test serve them all.
Value *DirectFold::combineVotes(Value *Slot, Align Alignment, Value *Count) {
  IRBuilderBase &B = E.B;
  unsigned Bits = 8 * PowerOf2Ceil(E.Item.maxWaves());
  Type *Wide = B.getIntNTy(std::max(Bits, 32U));
  Value *Votes = B.CreateZExt(
      B.CreateAlignedLoad(B.getIntNTy(Bits), Slot, Alignment), Wide);
  Value *CountedBits = B.CreateShl(Count, 3);
  Votes = B.CreateAnd(Votes, isReduction()
                                 ? lowBits(B, CountedBits, Wide)
                                 : B.CreateSub(singleBit(B, CountedBits, Wide),
                                               ConstantInt::get(Wide, 1)));
  if (F.op() == Combiner::Xor)
    return B.CreateTrunc(countBits(B, Votes), B.getInt1Ty());
  return F.op() == Combiner::And ? B.CreateIsNull(Votes)
                                 : B.CreateIsNotNull(Votes);
}

Value *DirectFold::combineInEachLane(Value *Slot, Align Alignment,
                                     Value *Count) {
  IRBuilderBase &B = E.B;
  Value *Totals = B.CreateAlignedLoad(
      FixedVectorType::get(totalType(), maxTotals()), Slot, Alignment);
  Value *Combined = nullptr;
  for (unsigned I = 0; I < maxTotals(); ++I) {
    Value *Total = B.CreateExtractElement(Totals, I);
    if (I > 0 || !isReduction())
      Total = B.CreateSelect(B.CreateICmpUGT(Count, B.getInt32(I)), Total,
                             identityOf(F.op(), totalType()));
    Combined = Combined ? combine(B, F.op(), Combined, Total) : Total;
  }
  return Combined;
}

/// For a wave that has a lane for each total.
Value *DirectFold::combineAcrossLanes(Value *Slot, Value *Count) {
  IRBuilderBase &B = E.B;
  Value *Identity = identityOf(F.op(), totalType());
  Value *Index = B.CreateAnd(LinearId, PowerOf2Ceil(E.Item.maxWaves()) - 1);
  Value *Total =
      B.CreateLoad(totalType(), B.CreateInBoundsGEP(totalType(), Slot, Index));
  if (E.Lanes->reducesNatively(F.op(), totalType())) {
    Value *Counts =
        B.CreateICmpULT(B.CreateAnd(LinearId, E.Lanes->size() - 1), Count);
    return E.Lanes->reduce(Lanes, F.op(),
                           B.CreateSelect(Counts, Total, Identity));
  }
  Value *Scanned =
      E.Lanes->scan({Lanes.Mask, /*IsPrefix=*/true, maxTotals()}, F.op(), Total)
          .Inclusive;
  Value *Combined =
      E.Lanes->readLane(Lanes, Scanned, B.CreateSub(Count, B.getInt32(1)));
  return isReduction()
             ? Combined
             : B.CreateSelect(B.CreateIsNull(Count), Identity, Combined);
}

/// For a last wave that is too short for that. \p Count is not 0.
Value *DirectFold::combineOneByOne(Value *Slot, Value *Count) {
  IRBuilderBase &B = E.B;
  DoWhile Loop(B, "wave.totals");
  Value *Index = Loop.carry(B.getInt32(0));
  Value *Combined = Loop.carry(identityOf(F.op(), totalType()));
  Combined = combine(
      B, F.op(), Combined,
      B.CreateLoad(totalType(), B.CreateInBoundsGEP(totalType(), Slot, Index)));
  Index = B.CreateNUWAdd(Index, B.getInt32(1));
  Loop.repeatWhile(B.CreateICmpNE(Index, Count), {Index, Combined});
  return Combined;
}

Value *DirectFold::hasFewerLanesThan(Value *Count) {
  IRBuilderBase &B = E.B;
  if (E.Item.minLanes() >= maxTotals())
    return B.getFalse();
  if (!isReduction() || !F.type()->isFloatingPointTy())
    return B.CreateICmpULT(countBits(B, Lanes.Mask), Count);
  // All waves must round alike, so all go the way that the last one must.
  Value *LastLane = B.CreateAnd(B.CreateSub(E.Item.groupItems(), B.getInt32(1)),
                                E.Lanes->size() - 1);
  return B.CreateICmpULT(LastLane, B.CreateSub(Count, B.getInt32(1)));
}

static bool needsNoExchange(Emitter &E, Site &S) {
  return E.Item.isOneWave() ||
         (S.Op == Operation::Broadcast ? S.UniformValue
                                       : Fold(E, S).isRepetition());
}

static bool prefersRaking(Emitter &E, const Fold &F) {
  if (F.isOfBooleans())
    return false;
  if (E.Opts.GroupFold != GroupFoldKind::Auto)
    return E.Opts.GroupFold == GroupFoldKind::Raking;
  // A kernel in another file may have no room for it.
  return E.Facts.HasKnownCallers && E.Lanes->gainsByRaking(E.Item.maxWaves()) &&
         !E.Lanes->reducesNatively(F.op(), F.type());
}

static bool hasRoomToRake(const Emitter &E) {
  // Both banks, and as much again for the scratch of other files' helpers.
  constexpr unsigned Room = 4 * MaxBankBytes;
  return E.Facts.OwnLocalBytes + Room <= E.Lanes->localMemoryBytes();
}

std::unique_ptr<Exchange> wavelower::planWorkGroupExchange(Emitter &E,
                                                           Site &S) {
  if (needsNoExchange(E, S))
    return nullptr;
  const GroupShape &Shape = E.Item.shape();
  if (!E.Facts.HasKnownCallers)
    S.Hints.push_back(
        "its function is exported, so it must suit any group; make it static");
  else if (!Shape.Size[0])
    S.Hints.push_back("a reqd_work_group_size would simplify it, and remove "
                      "the barrier if that is one wave");
  if (S.Op == Operation::Broadcast) {
    S.Form = "a store to local memory and one barrier";
    return std::make_unique<Broadcast>(E, S);
  }
  if (!Shape.NeverShort)
    S.Hints.push_back(
        "-cl-uniform-work-group-size would rule out a short last group");
  Fold F(E, S);
  if (prefersRaking(E, F)) {
    if (hasRoomToRake(E)) {
      S.Form = "raking by one wave between two barriers";
      return createRakingFold(E, S);
    }
    S.Hints.push_back("with more local memory to spare it would be raked");
  }
  S.Form = F.isOfBooleans()
               ? "a ballot in each wave and one barrier"
               : "a ladder of lane moves in each wave and one barrier";
  return std::make_unique<DirectFold>(E, S);
}

Value *wavelower::lowerGroupBroadcast(Emitter &E, Site &S) {
  assert(S.Op == Operation::Broadcast && "no other move serves a work-group");
  if (S.UniformValue)
    return lowerWaveMove(E, S);
  assert(E.Item.isOneWave() && "it needs an exchange");
  S.Form = "a read of one lane, as the group is one wave";
  LaneSet Lanes = E.Item.wholeWave();
  return E.Lanes->readLane(Lanes, S.operand(Role::Value),
                           E.Item.linearize(sourceIds(E.B, S)));
}

Value *wavelower::lowerGroupFold(Emitter &E, Site &S) {
  if (E.Item.isOneWave())
    return lowerWaveFold(E, S);
  IRBuilderBase &B = E.B;
  S.Form = "arithmetic on a uniform value";
  Fold F(E, S);
  if (F.isReduction())
    return F.result(F.repeat(E.Item.groupItems()));
  return F.result(
      F.repeat(B.CreateAdd(E.Item.linearId(), B.getInt32(F.isInclusive()))));
}
