//===- RakingFold.cpp - Group folds that one wave finishes ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Collectives/Fold.h"
#include "Support/Bits.h"
#include "Support/ControlFlow.h"
#include "Target/Shuffler.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace wavelower;

/// The widest load from local memory.
constexpr unsigned SegmentBytes = 16;
/// Every wave size has so many lanes.
constexpr unsigned MaxRakers = 32;

/// Whether each use of \p Call is behind a test that the local id X is 0.
static bool isUsedOnlyAtZeroX(CallBase &Call, WaveEmitter &Wave) {
  std::unique_ptr<Shuffler> Ids = Wave.createShuffler();
  auto IsGuarded = [&](User *U) {
    BasicBlock *Block = cast<Instruction>(U)->getParent(),
               *From = Block->getSinglePredecessor();
    Value *Id;
    return From && !isa<PHINode>(U) &&
           match(From->getTerminator(),
                 m_Br(m_SpecificICmp(ICmpInst::ICMP_EQ, m_Value(Id), m_Zero()),
                      m_SpecificBB(Block), m_BasicBlock())) &&
           Ids->isLocalIdX(*Id);
  };
  return Ids && all_of(Call.users(), IsGuarded);
}

namespace {
/// Clusters of neighbouring work-items each publish one entry. Each lane of the
/// first wave then rakes a segment of the entries, and leaves the answer in its
/// place. That takes a second barrier, but the other waves make few lane moves
/// or none.
class RakingFold : public Exchange {
public:
  RakingFold(Emitter &E, const Site &S)
      : Exchange(E, S), F(E, S),
        OnlyAtZeroX(E.Facts.IsOffload && F.isReduction() &&
                    isUsedOnlyAtZeroX(*S.Call, *E.Wave)) {}

  Type *slotType() const override {
    return ArrayType::get(F.type(), entries());
  }
  bool relays() const override { return !keepsTotal(); }

  Value *prepare() override;
  void publish(Value *Slot, Align Alignment) override;
  void relay(Value *Slot, Align Alignment) override;
  Value *collect(Value *Slot, Align Alignment) override;

private:
  unsigned entryBytes() const { return F.type()->getScalarSizeInBits() / 8; }
  /// Both are powers of two, and bounds on what a group has.
  unsigned items() const { return PowerOf2Ceil(E.Item.shape().MaxItems); }
  unsigned entries() const {
    return std::min({items() / (scansRows() ? E.Wave->rowSize() : 1),
                     MaxRakers * maxSegmentSize(),
                     MaxBankBytes / entryBytes()});
  }
  /// Where lane moves are cheap, a wide load is not worth its registers.
  unsigned maxSegmentSize() const {
    return E.Target.runsInLockStep() ? 2 : SegmentBytes / entryBytes();
  }
  /// Scanning a row takes no selects, unlike a smaller cluster.
  bool scansRows() const { return !F.isReduction() && E.Wave->rowSize(); }
  /// Whether the total is of use to the first raker alone, which has it anyway.
  bool keepsTotal() const {
    const GroupShape &Shape = E.Item.shape();
    return OnlyAtZeroX && Shape.Size[1] == 1 && Shape.Size[2] == 1 &&
           hasAllRakers();
  }
  /// Whether each work-item has its cluster's entry, and may as well store it:
  /// in lock step, that is cheaper than picking one.
  bool allPublish() const {
    return F.isReduction() && E.Item.isMultipleOf(clusterSize()) &&
           E.Target.runsInLockStep();
  }
  /// A branch that whole waves take is the shorter. Lanes beyond the rakers may
  /// repeat their work if it stores nothing.
  bool wholeWaveRakes() const {
    return E.Target.runsInLockStep() &&
           (maxRakers() == E.Wave->size() || keepsTotal());
  }
  unsigned clusterSize() const { return items() / entries(); }
  unsigned segmentSize() const {
    return scansRows() && entries() <= MaxRakers ? 1 : maxSegmentSize();
  }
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
  /// Whether every entry gets a reduction's total. In lock step, that saves a
  /// test and an address.
  bool spreadsTotal() const {
    return hasAllRakers() && E.Target.runsInLockStep();
  }
  /// Otherwise, the raker that leaves it in its segment.
  Value *finisher() { return hasIdleRakers() ? E.B.getInt32(0) : lastRaker(); }
  Value *address(Value *Slot, Value *Index) {
    return E.B.CreateInBoundsGEP(F.type(), Slot, Index);
  }
  Value *firstEntryOf(Value *Raker) {
    return E.B.CreateShl(Raker, Log2_32(segmentSize()));
  }

  Value *ownEntry(Value *Slot) {
    return E.B.CreateInBoundsPtrAdd(Slot, EntryOffset);
  }
  Value *ownSegment(Value *Slot) {
    return address(Slot,
                   firstEntryOf(wholeWaveRakes()
                                    ? E.B.CreateAnd(LinearId, maxRakers() - 1)
                                    : LinearId));
  }
  Align alignmentOfSegments(Align OfSlot) const {
    return commonAlignment(OfSlot, uint64_t(segmentSize()) * entryBytes());
  }

  WaveScan scanClusters(const LaneSet &Lanes, Value *V, unsigned Size);
  Value *reduceClusters(const LaneSet &Lanes, Value *V, unsigned Size,
                        bool AreFull);
  Value *isRaker();
  LaneSet rakers();
  Value *loadSegment(Value *Slot, Align Alignment);
  Value *totalOf(const LaneSet &Rakers, Value *Segment);
  Value *prefixesOf(const LaneSet &Rakers, Value *Segment);

  Fold F;
  bool OnlyAtZeroX;
  Value *LinearId = nullptr, *EntryOffset = nullptr;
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
  // The same tree, with no selects. Lanes that a wave lacks are in no cluster
  // with others, so they may as well be named.
  LaneSet Full = Lanes;
  if (!Full.fillsRunsOf(Size))
    Full.Mask = Constant::getAllOnesValue(Lanes.Mask->getType());
  return E.Wave->reduceClusters(Full, F.op(), V, Size);
}

Value *RakingFold::prepare() {
  IRBuilderBase &B = E.B;
  LinearId = E.Item.linearId();
  EntryOffset = B.CreateShl(entryOf(LinearId), Log2_32(entryBytes()));
  LaneSet Lanes = E.Item.wholeWave();
  Value *V = F.operand();
  Value *EndsCluster =
      B.CreateIsNull(B.CreateAnd(B.CreateNot(LinearId), clusterSize() - 1));
  if (F.isReduction()) {
    bool AreFull = E.Item.isMultipleOf(clusterSize());
    Entry = reduceClusters(Lanes, V, clusterSize(), AreFull);
    if (allPublish())
      return B.getTrue();
    return AreFull
               ? EndsCluster
               : B.CreateOr(EndsCluster, B.CreateICmpEQ(LinearId, lastItem()));
  }
  WaveScan Scan =
      scansRows() ? E.Wave->scan({Lanes.Mask, /*IsPrefix=*/true, clusterSize()},
                                 F.op(), V)
                  : scanClusters(Lanes, V, clusterSize());
  Entry = Scan.Inclusive;
  InCluster = F.ownPartOf(Scan, V);
  // Only the last cluster can be short, and no scan needs its entry.
  return EndsCluster;
}

void RakingFold::publish(Value *Slot, Align) {
  if (allPublish())
    E.Mem.store(Entry, ownEntry(Slot), RelaxedInGroup);
  else
    E.B.CreateStore(Entry, ownEntry(Slot));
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
  // Sklansky's scan saves a move but keeps an index for each step in registers,
  // which a kernel with several forms of the fold cannot spare.
  WaveScan Scan = scansRows() || E.Facts.IsOffload
                      ? E.Wave->scan(Rakers, F.op(), UpTo.back())
                      : scanClusters(Rakers, UpTo.back(), maxRakers());
  Value *Before = exclusiveOf(B, F.op(), Scan, UpTo.back());
  Value *Prefixes = PoisonValue::get(Segment->getType());
  for (unsigned I = 0; I < segmentSize(); ++I)
    Prefixes = B.CreateInsertElement(
        Prefixes, I ? combine(B, F.op(), Before, UpTo[I - 1]) : Before, I);
  return Prefixes;
}

Value *RakingFold::isRaker() {
  Value *IsLow = E.B.CreateICmpULT(LinearId, E.B.getInt32(maxRakers()));
  return wholeWaveRakes() ? E.B.CreateIsNotNull(E.Wave->ballot({}, IsLow))
                          : IsLow;
}

LaneSet RakingFold::rakers() {
  IRBuilderBase &B = E.B;
  Value *Count = B.getInt32(maxRakers());
  if (!hasAllRakers())
    Count =
        B.CreateBinaryIntrinsic(Intrinsic::umin, E.Item.groupItems(), Count);
  // In lock step, no one waits for the lanes that have stayed out.
  bool IsPrefix = maxRakers() == E.Wave->size() || E.Target.runsInLockStep();
  return {lowBits(B, Count, B.getIntNTy(E.Wave->size())), IsPrefix,
          maxRakers()};
}

Value *RakingFold::loadSegment(Value *Slot, Align Alignment) {
  return E.B.CreateAlignedLoad(FixedVectorType::get(F.type(), segmentSize()),
                               ownSegment(Slot),
                               alignmentOfSegments(Alignment));
}

void RakingFold::relay(Value *Slot, Align Alignment) {
  IRBuilderBase &B = E.B;
  emitIf(B, isRaker(), [&] {
    LaneSet Rakers = rakers();
    Value *Segment = loadSegment(Slot, Alignment);
    auto Replace = [&](Value *Answers) {
      B.CreateAlignedStore(Answers, ownSegment(Slot),
                           alignmentOfSegments(Alignment));
    };
    if (!F.isReduction())
      return Replace(prefixesOf(Rakers, Segment));
    Value *Total = totalOf(Rakers, Segment);
    if (spreadsTotal())
      return Replace(B.CreateVectorSplat(segmentSize(), Total));
    emitIf(B, B.CreateICmpEQ(LinearId, finisher()),
           [&] { B.CreateStore(Total, ownSegment(Slot)); });
  });
}

Value *RakingFold::collect(Value *Slot, Align Alignment) {
  IRBuilderBase &B = E.B;
  if (keepsTotal())
    return F.result(emitIf(
        B, isRaker(),
        [&] { return totalOf(rakers(), loadSegment(Slot, Alignment)); },
        PoisonValue::get(F.type())));
  Value *Answer =
      B.CreateLoad(F.type(), F.isReduction() && !spreadsTotal()
                                 ? address(Slot, firstEntryOf(finisher()))
                                 : ownEntry(Slot));
  return F.result(F.isReduction() ? Answer
                                  : combine(B, F.op(), Answer, InCluster));
}

std::unique_ptr<Exchange> wavelower::createRakingFold(Emitter &E,
                                                      const Site &S) {
  assert(!Fold(E, S).isOfBooleans() && "booleans are counted, not raked");
  return std::make_unique<RakingFold>(E, S);
}
