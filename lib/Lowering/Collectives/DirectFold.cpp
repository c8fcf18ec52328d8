//===- DirectFold.cpp - Group folds with one barrier ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Collectives/Fold.h"
#include "Support/Bits.h"
#include "Support/ControlFlow.h"

using namespace llvm;
using namespace wavelower;

namespace {
/// Each wave publishes the fold of its lanes. A reduction then combines the
/// totals of all waves, a scan those of the waves before its own.
class DirectFold : public Exchange {
public:
  DirectFold(Emitter &E, const Site &S) : Exchange(E, S), F(E, S) {}

  Type *slotType() const override {
    return ArrayType::get(totalType(), PowerOf2Ceil(E.Item.maxWaves()));
  }

  /// A row as long as the kernel's bound, or else of the commonest length.
  SmallVector<LikelyGroup> likelyGroups(bool) const override {
    unsigned Items = E.Item.shape().MaxItems;
    if (Items == GroupShape::Largest && E.Item.shape().MinItems <= UsualItems)
      Items = UsualItems;
    return {{Items, /*IsExactRow=*/true}};
  }

  Value *prepare() override {
    Lanes = E.Item.wholeWave();
    LinearId = E.Item.linearId();
    InWave = F.overWave(Lanes);
    return InWave.Inclusive ? E.Item.isLastOf(Lanes) : E.Item.isFirstOf(Lanes);
  }

  void publish(Value *Slot, Align) override {
    IRBuilderBase &B = E.B;
    Value *Total = InWave.Inclusive ? InWave.Inclusive : InWave.Total;
    if (packsVotes() && F.op() == Combiner::And)
      Total = B.CreateNot(Total);
    // In a first lane the shift is exact, and folds into the element's scale.
    Value *Index = B.CreateLShr(LinearId, Log2_32(E.Wave->size()), "",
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
  Value *loadTotalOfLane(Value *Slot);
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
                E.Wave->foldsSeriallyUpTo() * (isa<Constant>(Count) ? 2 : 1);
  // Where lane moves are cheap, they are preferred to a wide load: of more than
  // four registers, or two if each also needs a test.
  bool SavesRegisters = E.Facts.IsOffload && E.Target.runsInLockStep() &&
                        maxTotals() * totalType()->getScalarSizeInBits() >
                            (isReduction() && !isa<Constant>(Count) ? 64 : 128);
  if (SavesRegisters && isReduction() && isPowerOf2_32(maxTotals()) &&
      maxTotals() < E.Wave->size() && isa<Constant>(Count) &&
      E.Item.isMultipleOf(E.Wave->size()))
    return E.B.CreateTrunc(E.Wave->reduceClusters(Lanes, F.op(),
                                                  loadTotalOfLane(Slot),
                                                  maxTotals()),
                           F.type());
  AreFew &= !SavesRegisters;
  Value *Combined;
  if (AreFew && !E.Wave->reducesNatively(F.op(), totalType())) {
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

/// Consecutive lanes get consecutive totals, over and over.
Value *DirectFold::loadTotalOfLane(Value *Slot) {
  IRBuilderBase &B = E.B;
  Value *Index = B.CreateAnd(LinearId, PowerOf2Ceil(E.Item.maxWaves()) - 1);
  return B.CreateLoad(totalType(),
                      B.CreateInBoundsGEP(totalType(), Slot, Index));
}

/// For a wave that has a lane for each total.
Value *DirectFold::combineAcrossLanes(Value *Slot, Value *Count) {
  IRBuilderBase &B = E.B;
  Value *Identity = identityOf(F.op(), totalType());
  Value *Total = loadTotalOfLane(Slot);
  if (E.Wave->reducesNatively(F.op(), totalType())) {
    Value *Counts =
        B.CreateICmpULT(B.CreateAnd(LinearId, E.Wave->size() - 1), Count);
    return E.Wave->reduce(Lanes, F.op(),
                          B.CreateSelect(Counts, Total, Identity));
  }
  Value *Scanned =
      E.Wave->scan({Lanes.Mask, /*IsPrefix=*/true, maxTotals()}, F.op(), Total)
          .Inclusive;
  Value *Combined =
      E.Wave->readLane(Lanes, Scanned, B.CreateSub(Count, B.getInt32(1)));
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
                                E.Wave->size() - 1);
  return B.CreateICmpULT(LastLane, B.CreateSub(Count, B.getInt32(1)));
}

std::unique_ptr<Exchange> wavelower::createDirectFold(Emitter &E,
                                                      const Site &S) {
  return std::make_unique<DirectFold>(E, S);
}
