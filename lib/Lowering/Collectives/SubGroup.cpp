//===- SubGroup.cpp - Sub-group collectives -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Algorithms.h"
#include "Lowering/Collectives/Fold.h"
#include "Support/Bits.h"
#include "Support/ControlFlow.h"

using namespace llvm;
using namespace wavelower;

namespace {
class SubGroupLowering {
public:
  SubGroupLowering(Emitter &E, const Site &S)
      : E(E), S(S), B(E.B), Wave(*E.Wave), Lanes(E.lanesAt(S)),
        V(S.operand(Role::Value)) {}

  Value *fold(Fold F);
  Value *reduceClusters();
  Value *allEqual();
  Value *move();

private:
  std::optional<LaneCode> planShift(int64_t Distance);
  Value *shift(Value *Distance);
  Value *rotate(Value *Distance);
  Value *rank() {
    return Lanes.IsPrefix ? E.Item.laneId() : Wave.countBelow(Lanes.Mask);
  }

  Emitter &E;
  const Site &S;
  IRBuilderBase &B;
  WaveEmitter &Wave;
  LaneSet Lanes;
  Value *V;
};
} // namespace

Value *SubGroupLowering::fold(Fold F) {
  if (!F.isRepetition()) {
    E.Notes.setForm(S,
                    F.isOfBooleans() ? "a ballot" : "a ladder of lane moves");
    return F.result(F.overWave(Lanes).Own);
  }
  E.Notes.setForm(S, "arithmetic on a uniform value");
  if (F.isReduction())
    return F.result(F.repeat(countBits(B, Lanes.Mask)));
  return F.result(F.repeat(B.CreateAdd(rank(), B.getInt32(F.isInclusive()))));
}

Value *SubGroupLowering::reduceClusters() {
  Fold F(E, {FoldOp::Reduce, S.Combine, *S.use(Role::Value), S.Logical,
             S.Known.UniformValue});
  if (S.ClusterSize >= Lanes.Width)
    return fold(F);
  E.Notes.setForm(S, "a ladder of lane moves");
  if (!S.Logical)
    return F.result(
        Wave.reduceClusters(Lanes, F.op(), F.operand(), S.ClusterSize));
  Value *Truth = B.CreateZExt(F.operand(), B.getInt32Ty());
  return B.CreateTrunc(Wave.reduceClusters(Lanes, F.op(), Truth, S.ClusterSize),
                       B.getInt1Ty());
}

Value *SubGroupLowering::allEqual() {
  E.Notes.setForm(S, "a ballot");
  Value *First = Wave.readFirstLane(Lanes, V);
  Value *Differs = V->getType()->isFPOrFPVectorTy() ? B.CreateFCmpUNE(V, First)
                                                    : B.CreateICmpNE(V, First);
  if (Differs->getType()->isVectorTy())
    Differs = B.CreateOrReduce(Differs);
  return B.CreateIsNull(Wave.ballot(Lanes, Differs));
}

/// Each lane reads the one \p Distance above it, if there is one.
std::optional<LaneCode> SubGroupLowering::planShift(int64_t Distance) {
  LaneSources Sources(Wave.size(), AnyLane);
  for (int64_t Lane : seq(Lanes.Width))
    if (int64_t Source = Lane + Distance; Source >= 0 && Source < Lanes.Width)
      Sources[Lane] = static_cast<int8_t>(Source);
  return Wave.planMove(Sources);
}

/// Intel's relative shuffles take what lies beyond the sub-group's ends from
/// their other operand.
Value *SubGroupLowering::shift(Value *Distance) {
  bool IsUp = S.Op == Operation::ShuffleUp;
  if (auto *Known = dyn_cast<ConstantInt>(Distance);
      Known && !S.use(Role::Other))
    if (std::optional<LaneCode> Move =
            planShift(IsUp ? -Known->getSExtValue() : Known->getSExtValue())) {
      E.Notes.setForm(S, Move->Name);
      return mapWords(B, V, Move->Emit);
    }

  Value *Source = IsUp ? B.CreateSub(E.Item.laneId(), Distance)
                       : B.CreateAdd(E.Item.laneId(), Distance);
  if (!S.use(Role::Other))
    return Wave.shuffle(Lanes, V, Source);
  Value *Size = E.Item.maxLanesInWave();
  Value *IsInside = B.CreateICmpULT(Source, Size);
  Value *Beyond = IsUp ? B.CreateAdd(Source, Size) : B.CreateSub(Source, Size);
  Source = B.CreateSelect(IsInside, Source, Beyond);
  Value *Inside = Wave.shuffle(Lanes, V, Source);
  return B.CreateSelect(IsInside, Inside,
                        Wave.shuffle(Lanes, S.operand(Role::Other), Source));
}

Value *SubGroupLowering::rotate(Value *Distance) {
  Value *Lane = E.Item.laneId(), *Sum = B.CreateAdd(Lane, Distance);
  if (S.ClusterSize && S.ClusterSize <= Wave.size()) {
    // No source lies outside the cluster, which may make the shuffle cheaper.
    LaneSet Cluster{Lanes.Mask, Lanes.IsPrefix, S.ClusterSize};
    Value *First = B.CreateAnd(Lane, ~(S.ClusterSize - 1));
    return Wave.shuffle(Cluster, V,
                        B.CreateOr(First, B.CreateAnd(Sum, S.ClusterSize - 1)));
  }
  // Only a group that is smaller than a wave needs a real remainder.
  Value *Size = E.Item.maxLanesInWave();
  Value *InFullWave = B.CreateAnd(Sum, Wave.size() - 1);
  auto InSmallGroup = [&] {
    Value *Forward = B.CreateAdd(B.CreateSRem(Distance, Size), Size);
    return B.CreateURem(B.CreateAdd(Lane, Forward), Size);
  };
  return Wave.shuffle(Lanes, V,
                      emitIf(B, B.CreateICmpNE(Size, B.getInt32(Wave.size())),
                             InSmallGroup, InFullWave));
}

Value *SubGroupLowering::move() {
  if (S.Known.UniformValue && !S.use(Role::Other)) {
    E.Notes.setForm(S, "its operand, which is uniform");
    return V;
  }
  E.Notes.setForm(S, "a shuffle");
  Value *Index = S.operand(Role::Index);
  if (Index && Index->getType()->isVectorTy())
    Index = B.CreateExtractElement(Index, uint64_t(0));
  Index = Index ? B.CreateZExtOrTrunc(Index, B.getInt32Ty()) : nullptr;

  switch (narrowTo<OperationKind::Move>(S.Op)) {
  case MoveOp::BroadcastFirst:
    E.Notes.setForm(S, "a read of one lane");
    return Wave.readFirstLane(Lanes, V);
  case MoveOp::Shuffle:
    if (!S.Known.UniformIndex)
      return Wave.shuffle(Lanes, V, Index);
    [[fallthrough]];
  case MoveOp::Broadcast:
    E.Notes.setForm(S, "a read of one lane");
    return Wave.readLane(Lanes, V, Index);
  case MoveOp::ShuffleXor:
    if (auto *Mask = dyn_cast<ConstantInt>(Index))
      return Wave.shuffleXor(Lanes, V, Mask->getZExtValue());
    return Wave.shuffle(Lanes, V, B.CreateXor(E.Item.laneId(), Index));
  case MoveOp::ShuffleUp:
  case MoveOp::ShuffleDown:
    return shift(Index);
  case MoveOp::Rotate:
    return rotate(Index);
  }
  llvm_unreachable("unknown operation");
}

Value *wavelower::lowerWaveFold(Emitter &E, const Site &S) {
  return SubGroupLowering(E, S).fold(Fold(E, S));
}

Value *wavelower::lowerWaveMove(Emitter &E, const Site &S) {
  return SubGroupLowering(E, S).move();
}

Value *wavelower::lowerWaveOperation(Emitter &E, const Site &S) {
  switch (narrowTo<OperationKind::Wave>(S.Op)) {
  case WaveOp::ClusteredReduce:
    return SubGroupLowering(E, S).reduceClusters();
  case WaveOp::AllEqual:
    return SubGroupLowering(E, S).allEqual();
  case WaveOp::Elect:
    E.Notes.setForm(S, "a ballot");
    return E.Item.isFirstOf(E.lanesAt(S));
  case WaveOp::Ballot:
    return lowerBallot(E, S);
  case WaveOp::BlockRead:
  case WaveOp::BlockWrite:
    return lowerBlockAccess(E, S);
  }
  llvm_unreachable("unknown operation");
}
