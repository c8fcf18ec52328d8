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
  RakingFold(Emitter &E, const Site &S) : Exchange(E, S), F(E, S) {}

  Type *slotType() const override {
    return ArrayType::get(F.type(), entries());
  }
  bool relays() const override { return true; }

  Value *prepare() override;
  void publish(Value *Slot, Align Alignment) override;
  void relay(Value *Slot, Align Alignment) override;
  Value *collect(Value *Slot, Align Alignment) override;

private:
  unsigned entryBytes() const { return F.type()->getScalarSizeInBits() / 8; }
  /// Both are powers of two, and bounds on what a group has.
  unsigned items() const { return PowerOf2Ceil(E.Item.shape().MaxItems); }
  unsigned entries() const {
    return std::min(items(), MaxBankBytes / entryBytes());
  }
  unsigned clusterSize() const { return items() / entries(); }
  unsigned segmentSize() const { return SegmentBytes / entryBytes(); }
  unsigned maxRakers() const { return entries() / segmentSize(); }

  Value *lastItem() {
    return E.B.CreateNUWSub(E.Item.groupItems(), E.B.getInt32(1));
  }
  Value *entryOf(Value *Item) {
    return E.B.CreateLShr(Item, Log2_32(clusterSize()));
  }
  Value *lastRaker() {
    return E.B.CreateLShr(entryOf(lastItem()), Log2_32(segmentSize()));
  }
  /// Whether all rakers have a lane, even those that have no entries.
  bool hasAllRakers() const { return E.Item.isMultipleOf(maxRakers()); }
  bool hasIdleRakers() const {
    return hasAllRakers() && !E.Item.isMultipleOf(items());
  }
  /// The raker that leaves a reduction's total in its segment.
  Value *finisher() { return hasIdleRakers() ? E.B.getInt32(0) : lastRaker(); }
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

/// The fold of all entries, in the finisher.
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
  Value *Total = Parts.front();
  if (hasIdleRakers())
    Total = B.CreateSelect(B.CreateICmpULE(LinearId, lastRaker()), Total,
                           F.identity());
  return reduceClusters(Rakers, Total, maxRakers(), hasAllRakers());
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
    Value *Count =
        hasAllRakers()
            ? B.getInt32(maxRakers())
            : B.CreateBinaryIntrinsic(Intrinsic::umin, E.Item.groupItems(),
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
    emitIf(B, B.CreateICmpEQ(LinearId, finisher()),
           [&] { B.CreateStore(Total, Own); });
  });
}

Value *RakingFold::collect(Value *Slot, Align) {
  IRBuilderBase &B = E.B;
  if (S.Op == Operation::Reduce)
    return F.result(
        B.CreateLoad(F.type(), address(Slot, firstEntryOf(finisher()))));
  Value *Before = B.CreateLoad(F.type(), address(Slot, entryOf(LinearId)));
  return F.result(combine(B, F.op(), Before, InCluster));
}

namespace {
/// For a kernel that cannot state its group's size. Allowing for a short wave
/// would make raking slow, so such a group takes the direct form. The others
/// are raked, with clusters that suit their size.
class AdaptiveReduction : public Exchange {
public:
  AdaptiveReduction(Emitter &E, const Site &S)
      : Exchange(E, S), Raking(E, S), Direct(createDirectFold(E, S)) {}

  Type *slotType() const override { return Raking.slotType(); }
  SmallVector<LikelyGroup> likelyGroups() const override {
    // A third branch costs the large groups more than it gains the small ones.
    SmallVector<LikelyGroup> Groups;
    if (E.Item.shape().MaxItems > UsualItems)
      Groups.push_back({UsualItems, /*IsExactRow=*/false});
    Groups.push_back({E.Item.shape().MaxItems, /*IsExactRow=*/false});
    return Groups;
  }
  bool relays() const override { return E.Item.isMultipleOf(E.Wave->size()); }

  Value *prepare() override { return form().prepare(); }
  void publish(Value *Slot, Align Alignment) override {
    form().publish(Slot, Alignment);
  }
  void relay(Value *Slot, Align Alignment) override {
    form().relay(Slot, Alignment);
  }
  Value *collect(Value *Slot, Align Alignment) override {
    return form().collect(Slot, Alignment);
  }

private:
  Exchange &form() { return relays() ? Raking : *Direct; }

  RakingFold Raking;
  std::unique_ptr<Exchange> Direct;
};
} // namespace

std::unique_ptr<Exchange> wavelower::createRakingFold(Emitter &E,
                                                      const Site &S) {
  assert(!Fold(E, S).isOfBooleans() && "booleans are counted, not raked");
  if (E.Facts.IsOffload && S.Op == Operation::Reduce &&
      E.Opts.GroupFold == GroupFoldKind::Auto)
    return std::make_unique<AdaptiveReduction>(E, S);
  return std::make_unique<RakingFold>(E, S);
}
