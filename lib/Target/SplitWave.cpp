//===- SplitWave.cpp - Sub-groups that are parts of a wave ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/SplitWave.h"
#include "Support/Bits.h"

using namespace llvm;
using namespace wavelower;

Value *SplitWave::laneId() { return B.CreateAnd(Whole.laneId(), Size - 1); }

Value *SplitWave::firstLane() {
  return B.CreateAnd(Whole.laneId(), ~(Size - 1));
}

Value *SplitWave::ownPartOf(Value *Mask) {
  Mask = B.CreateLShr(Mask, B.CreateZExt(firstLane(), Mask->getType()));
  Mask = B.CreateAnd(B.CreateTrunc(Mask, B.getInt32Ty()),
                     maskTrailingOnes<uint32_t>(Size));
  // The runs may leave a loop at different times.
  return keepInEachLane(Mask);
}

LaneSet SplitWave::inWhole(const LaneSet &Lanes) {
  Type *Wide = B.getIntNTy(Whole.maskBits());
  return {B.CreateShl(B.CreateZExt(Lanes.Mask, Wide),
                      B.CreateZExt(firstLane(), Wide)),
          /*IsPrefix=*/false, Lanes.Width};
}

Value *SplitWave::activeLanes() { return ownPartOf(Whole.activeLanes()); }

Value *SplitWave::ballot(const LaneSet &Lanes, Value *Predicate) {
  return ownPartOf(Whole.ballot(inWhole(Lanes), Predicate));
}

Value *SplitWave::isIn(Value *Mask) {
  return B.CreateIsNotNull(
      B.CreateAnd(Mask, singleBit(B, laneId(), Mask->getType())));
}

Value *SplitWave::countBelow(Value *Mask) {
  Value *Own = singleBit(B, laneId(), Mask->getType());
  return countBits(B, B.CreateAnd(Mask, B.CreateSub(Own, B.getInt32(1))));
}

Value *SplitWave::readFirstLane(const LaneSet &Lanes, Value *V) {
  return readLane(Lanes, V,
                  Lanes.IsPrefix ? B.getInt32(0) : lowestBit(B, Lanes.Mask));
}

Value *SplitWave::readLane(const LaneSet &Lanes, Value *V, Value *Lane) {
  if (auto *Known = dyn_cast<ConstantInt>(Lane))
    if (std::optional<LaneCode> Move = planMove(LaneSources(
            Size, static_cast<int8_t>(Known->getZExtValue() % Size))))
      return mapWords(B, V, Move->Emit);
  return shuffle(Lanes, V, Lane);
}

Value *SplitWave::shuffle(const LaneSet &Lanes, Value *V, Value *Lane) {
  Value *Source = B.CreateOr(firstLane(), B.CreateAnd(Lane, Size - 1));
  return Whole.shuffle(inWhole(Lanes), V, Source);
}

Value *SplitWave::shuffleXor(const LaneSet &Lanes, Value *V, unsigned Mask) {
  return Whole.shuffleXor(inWhole(Lanes), V, Mask % Size);
}

WaveScan SplitWave::scan(const LaneSet &Lanes, Combiner Op, Value *V) {
  if (!Lanes.IsPrefix)
    return Whole.scan(inWhole(Lanes), Op, V);
  Value *Lane = laneId();
  auto FromBelow = [&](unsigned Distance) {
    Value *Moved = shuffle(Lanes, V, B.CreateSub(Lane, B.getInt32(Distance)));
    return B.CreateSelect(B.CreateICmpUGE(Lane, B.getInt32(Distance)), Moved,
                          identityOf(Op, V->getType()));
  };
  for (unsigned Distance = 1; Distance < Lanes.Width; Distance *= 2)
    V = combine(B, Op, FromBelow(Distance), V);
  Value *Exclusive = FromBelow(1);
  return {V, Exclusive, readLane(Lanes, V, lastOfLowBits(B, Lanes.Mask))};
}

Value *SplitWave::reduce(const LaneSet &Lanes, Combiner Op, Value *V) {
  return Lanes.IsPrefix && !Lanes.fillsRunsOf(Size)
             ? scan(Lanes, Op, V).Total
             : reduceClusters(Lanes, Op, V, Size);
}

Value *SplitWave::reduceClusters(const LaneSet &Lanes, Combiner Op, Value *V,
                                 unsigned Cluster) {
  assert(Cluster <= Size && "a cluster lies within a run");
  if (!Lanes.fillsRunsOf(Cluster))
    return Whole.reduceClusters(inWhole(Lanes), Op, V, Cluster);
  for (unsigned Mask = 1; Mask < Cluster; Mask *= 2)
    V = combine(B, Op, shuffleXor(Lanes, V, Mask), V);
  return V;
}

std::optional<LaneCode> SplitWave::planMove(const LaneSources &Sources) {
  assert(Sources.size() == Size && "each lane has a source");
  LaneSources All;
  for (unsigned First = 0; First < Whole.size(); First += Size)
    for (int8_t Source : Sources)
      All.push_back(Source == AnyLane ? AnyLane
                                      : static_cast<int8_t>(First + Source));
  return Whole.planMove(All);
}

void SplitWave::converge(const LaneSet &Lanes) {
  Whole.converge(inWhole(Lanes));
}
