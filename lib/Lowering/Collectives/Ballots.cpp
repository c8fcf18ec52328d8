//===- Ballots.cpp - Ballots and lane masks -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Algorithms.h"
#include "Support/Bits.h"

using namespace llvm;
using namespace wavelower;

static Value *laneMask(Emitter &E, Operation Op, Value *Existing) {
  IRBuilderBase &B = E.B;
  Value *Own = singleBit(B, E.Item.laneId(), Existing->getType());
  Value *Below = B.CreateSub(Own, ConstantInt::get(Own->getType(), 1));
  switch (narrowTo<OperationKind::Mask>(Op)) {
  case MaskOp::MaskEq:
    return Own;
  case MaskOp::MaskLt:
    return Below;
  case MaskOp::MaskLe:
    return B.CreateOr(Below, Own);
  case MaskOp::MaskGe:
    return B.CreateXor(Existing, Below);
  case MaskOp::MaskGt:
    return B.CreateXor(Existing, B.CreateOr(Below, Own));
  }
  llvm_unreachable("unknown operation");
}

static Value *inspect(Emitter &E, const Site &S, Value *Existing) {
  IRBuilderBase &B = E.B;
  Value *Ballot = S.operand(Role::Value);
  Value *Mask = joinWords(
      B,
      ArrayRef(splitIntoWords(B, Ballot)).take_front(E.Wave->maskBits() / 32),
      Existing->getType());
  auto BitOf = [&](Value *Lane) {
    Lane = B.CreateAnd(B.CreateZExtOrTrunc(Lane, Mask->getType()),
                       E.Wave->size() - 1);
    return B.CreateTrunc(B.CreateLShr(Mask, Lane), B.getInt1Ty());
  };
  switch (narrowTo<OperationKind::Ballot>(S.Op)) {
  case BallotOp::InverseBallot:
    return BitOf(E.Item.laneId());
  case BallotOp::BallotBit:
    return BitOf(S.operand(Role::Index));
  case BallotOp::BallotCount:
    return countBits(B, B.CreateAnd(Mask, Existing));
  case BallotOp::BallotExclusiveCount:
    return E.Wave->countBelow(Mask);
  case BallotOp::BallotInclusiveCount: {
    Value *Own = B.CreateZExt(BitOf(E.Item.laneId()), B.getInt32Ty());
    return B.CreateAdd(E.Wave->countBelow(Mask), Own);
  }
  case BallotOp::BallotLowest:
    return lowestBit(B, Mask);
  case BallotOp::BallotHighest:
    return highestBit(B, B.CreateAnd(Mask, Existing));
  }
  llvm_unreachable("unknown operation");
}

/// Bits from the maximum sub-group size up stand for no work-item.
static Value *existingLanes(Emitter &E) {
  return lowBits(E.B, E.Item.maxLanesInWave(),
                 E.B.getIntNTy(E.Wave->maskBits()));
}

/// As OpenCL's uint4.
static Value *widenMask(IRBuilderBase &B, Value *Mask, Type *Ty) {
  SmallVector<Value *, 2> Words = splitIntoWords(B, Mask);
  Words.resize(4, B.getInt32(0));
  return joinWords(B, Words, Ty);
}

Value *wavelower::lowerBallot(Emitter &E, const Site &S) {
  E.Notes.setForm(S, "a ballot");
  LaneSet Lanes = E.lanesAt(S);
  Value *Mask =
      E.Wave->ballot(Lanes, E.B.CreateIsNotNull(S.operand(Role::Value)));
  return widenMask(E.B, Mask, S.Call->getType());
}

Value *wavelower::lowerBallotQuery(Emitter &E, const Site &S) {
  E.Notes.setForm(S, "arithmetic on a lane mask");
  return inspect(E, S, existingLanes(E));
}

Value *wavelower::lowerLaneMask(Emitter &E, const Site &S) {
  E.Notes.setForm(S, "arithmetic on a lane mask");
  return widenMask(E.B, laneMask(E, S.Op, existingLanes(E)), S.Call->getType());
}
