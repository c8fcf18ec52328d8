//===- RakingFold.cpp - Group folds that one wave finishes ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Collectives/Fold.h"
#include "Support/Bits.h"
#include "Support/ControlFlow.h"

using namespace llvm;
using namespace wavelower;

/// The widest load from local memory.
constexpr unsigned SegmentBytes = 16;

namespace {
/// Clusters of neighbouring work-items each publish one entry. Each lane of the
/// first wave then rakes a segment of the entries, and leaves the answer in its
/// place. That takes a second barrier, but the other waves make few lane moves
/// or none.
class RakingFold : public Exchange {
public:
  RakingFold(Emitter &E, const Site &S)
      : Exchange(E, S), F(E, S), Items(PowerOf2Ceil(E.Item.shape().MaxItems)),
        Entries(std::min(Items, MaxBankBytes / entryBytes())) {}

  Type *slotType() const override { return ArrayType::get(F.type(), Entries); }
  bool relays() const override { return true; }

  Value *prepare() override;
  void publish(Value *Slot, Align Alignment) override;
  void relay(Value *Slot, Align Alignment) override;
  Value *collect(Value *Slot, Align Alignment) override;

private:
  unsigned entryBytes() const { return F.type()->getScalarSizeInBits() / 8; }
  unsigned clusterSize() const { return Items / Entries; }
  unsigned segmentSize() const { return SegmentBytes / entryBytes(); }
  unsigned maxRakers() const { return Entries / segmentSize(); }

  Value *lastItem() {
    return E.B.CreateNUWSub(E.Item.groupItems(), E.B.getInt32(1));
  }
  Value *entryOf(Value *Item) {
    return E.B.CreateLShr(Item, Log2_32(clusterSize()));
  }
  Value *lastRaker() {
    return E.B.CreateLShr(entryOf(lastItem()), Log2_32(segmentSize()));
  }
  Value *address(Value *Slot, Value *Index) {
    return E.B.CreateInBoundsGEP(F.type(), Slot, Index);
  }
  Value *firstEntryOf(Value *Raker) {
    return E.B.CreateShl(Raker, Log2_32(segmentSize()));
  }

  WaveScan scanClusters(const LaneSet &Lanes, Value *V, unsigned Size);
  Value *reduceClusters(const LaneSet &Lanes, Value *V, unsigned Size,
                        bool AreFull);
  Value *totalOf(const LaneSet &Rakers, Value *Segment);
  Value *prefixesOf(const LaneSet &Rakers, Value *Segment);

  Fold F;
  /// Both are powers of two, and bounds on what a group has.
  unsigned Items, Entries;
  Value *LinearId = nullptr;
  /// The cluster's fold, in its last work-item.
  Value *Entry = nullptr;
  /// A scan's result if its own cluster were the first.
  Value *InCluster = nullptr;
};
} // namespace

/// Sklansky's scan: at each step, the upper half of a block takes in the last
/// lane of the lower half. No lane uses one above it, so a wave may be short.
/// Gives no Total.
WaveScan RakingFold::scanClusters(const LaneSet &Lanes, Value *V,
                                  unsigned Size) {
  IRBuilderBase &B = E.B;
  Value *Lane = B.CreateAnd(LinearId, E.Wave->size() - 1);
  Value *Exclusive = F.identity();
  for (unsigned Half = 1; Half < Size; Half *= 2) {
    Value *Lower = E.Wave->shuffle(
        Lanes, V, B.CreateOr(B.CreateAnd(Lane, ~Half), Half - 1));
    Value *IsUpper = B.CreateIsNotNull(B.CreateAnd(Lane, Half));
    V = B.CreateSelect(IsUpper, combine(B, F.op(), Lower, V), V);
    Exclusive = B.CreateSelect(
        IsUpper, Half == 1 ? Lower : combine(B, F.op(), Lower, Exclusive),
        Exclusive);
  }
  return {V, Exclusive, nullptr};
}

/// The fold of each cluster, in its last lane.
Value *RakingFold::reduceClusters(const LaneSet &Lanes, Value *V, unsigned Size,
                                  bool AreFull) {
  if (!AreFull)
    return scanClusters(Lanes, V, Size).Inclusive;
  // The same tree, with no selects.
  for (unsigned Half = 1; Half < Size; Half *= 2)
    V = combine(E.B, F.op(), E.Wave->shuffleXor(Lanes, V, Half), V);
  return V;
}

Value *RakingFold::prepare() {
  IRBuilderBase &B = E.B;
  LinearId = E.Item.linearId();
  LaneSet Lanes = E.Item.wholeWave();
  Value *V = F.operand();
  Value *EndsCluster =
      B.CreateIsNull(B.CreateAnd(B.CreateNot(LinearId), clusterSize() - 1));
  if (S.Op == Operation::Reduce) {
    bool AreFull = E.Item.isMultipleOf(clusterSize());
    Entry = reduceClusters(Lanes, V, clusterSize(), AreFull);
    return AreFull
               ? EndsCluster
               : B.CreateOr(EndsCluster, B.CreateICmpEQ(LinearId, lastItem()));
  }
  WaveScan Scan = scanClusters(Lanes, V, clusterSize());
  Entry = Scan.Inclusive;
  InCluster = F.ownPartOf(Scan, V);
  // Only the last cluster can be short, and no scan needs its entry.
  return EndsCluster;
}

void RakingFold::publish(Value *Slot, Align) {
  E.B.CreateStore(Entry, address(Slot, entryOf(LinearId)));
}

/// The fold of all entries, in the last raker.
Value *RakingFold::totalOf(const LaneSet &Rakers, Value *Segment) {
  IRBuilderBase &B = E.B;
  bool IsFull = E.Item.isMultipleOf(clusterSize() * segmentSize());
  // Wraps only in lanes above the last raker, whose results are not used.
  Value *Later = B.CreateSub(entryOf(lastItem()), firstEntryOf(LinearId));
  SmallVector<Value *, 4> Parts;
  for (unsigned I = 0; I < segmentSize(); ++I) {
    Parts.push_back(B.CreateExtractElement(Segment, I));
    if (!IsFull)
      Parts[I] = B.CreateSelect(B.CreateICmpUGE(Later, B.getInt32(I)), Parts[I],
                                F.identity());
  }
  for (unsigned Half = 1; Half < Parts.size(); Half *= 2)
    for (unsigned I = 0; I < Parts.size(); I += 2 * Half)
      Parts[I] = combine(B, F.op(), Parts[I], Parts[I + Half]);
  return reduceClusters(Rakers, Parts.front(), maxRakers(),
                        E.Item.isMultipleOf(Items));
}

/// For each entry of the segment, the fold of all entries before it. What an
/// unwritten entry holds reaches only those after it, which no one reads.
Value *RakingFold::prefixesOf(const LaneSet &Rakers, Value *Segment) {
  IRBuilderBase &B = E.B;
  Segment = B.CreateFreeze(Segment);
  SmallVector<Value *, 4> UpTo = {B.CreateExtractElement(Segment, uint64_t(0))};
  for (unsigned I = 1; I < segmentSize(); ++I)
    UpTo.push_back(
        combine(B, F.op(), UpTo.back(), B.CreateExtractElement(Segment, I)));
  Value *Before = exclusiveOf(
      B, F.op(), scanClusters(Rakers, UpTo.back(), maxRakers()), UpTo.back());
  Value *Prefixes = PoisonValue::get(Segment->getType());
  for (unsigned I = 0; I < segmentSize(); ++I)
    Prefixes = B.CreateInsertElement(
        Prefixes, I ? combine(B, F.op(), Before, UpTo[I - 1]) : Before, I);
  return Prefixes;
}

void RakingFold::relay(Value *Slot, Align Alignment) {
  IRBuilderBase &B = E.B;
  emitIf(B, B.CreateICmpULT(LinearId, B.getInt32(maxRakers())), [&] {
    Value *Count = B.CreateBinaryIntrinsic(Intrinsic::umin, E.Item.groupItems(),
                                           B.getInt32(maxRakers()));
    LaneSet Rakers = {lowBits(B, Count, B.getIntNTy(E.Wave->size())),
                      /*IsPrefix=*/maxRakers() == E.Wave->size(), maxRakers()};
    Value *Own = address(Slot, firstEntryOf(LinearId));
    Value *Segment = B.CreateAlignedLoad(
        FixedVectorType::get(F.type(), segmentSize()), Own, Alignment);
    if (S.Op != Operation::Reduce) {
      B.CreateAlignedStore(prefixesOf(Rakers, Segment), Own, Alignment);
      return;
    }
    Value *Total = totalOf(Rakers, Segment);
    emitIf(B, B.CreateICmpEQ(LinearId, lastRaker()),
           [&] { B.CreateStore(Total, Own); });
  });
}

Value *RakingFold::collect(Value *Slot, Align) {
  IRBuilderBase &B = E.B;
  if (S.Op == Operation::Reduce)
    return F.result(
        B.CreateLoad(F.type(), address(Slot, firstEntryOf(lastRaker()))));
  Value *Before = B.CreateLoad(F.type(), address(Slot, entryOf(LinearId)));
  return F.result(combine(B, F.op(), Before, InCluster));
}

std::unique_ptr<Exchange> wavelower::createRakingFold(Emitter &E,
                                                      const Site &S) {
  assert(!Fold(E, S).isOfBooleans() && "booleans are counted, not raked");
  return std::make_unique<RakingFold>(E, S);
}
