//===- Ballots.cpp - Ballots and lane masks -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Lowering.h"
#include "Support/Bits.h"

using namespace llvm;
using namespace wavelower;

static Value *laneMask(Emitter &E, Operation Op, Value *Existing) {
  IRBuilderBase &B = E.B;
  Value *Own = singleBit(B, E.Item.laneId(), Existing->getType());
  Value *Below = B.CreateSub(Own, ConstantInt::get(Own->getType(), 1));
  switch (Op) {
  case Operation::MaskEq:
    return Own;
  case Operation::MaskLt:
    return Below;
  case Operation::MaskLe:
    return B.CreateOr(Below, Own);
  case Operation::MaskGe:
    return B.CreateXor(Existing, Below);
  default:
    return B.CreateXor(Existing, B.CreateOr(Below, Own));
  }
}

static Value *inspect(Emitter &E, Site &S, Value *Existing) {
  IRBuilderBase &B = E.B;
  Value *Ballot = S.operand(Role::Value);
  Value *Mask = joinWords(
      B, ArrayRef(splitIntoWords(B, Ballot)).take_front(E.Lanes->size() / 32),
      Existing->getType());
  auto BitOf = [&](Value *Lane) {
    Lane = B.CreateAnd(B.CreateZExtOrTrunc(Lane, Mask->getType()),
                       E.Lanes->size() - 1);
    return B.CreateTrunc(B.CreateLShr(Mask, Lane), B.getInt1Ty());
  };
  switch (S.Op) {
  case Operation::InverseBallot:
    return BitOf(E.Item.laneId());
  case Operation::BallotBit:
    return BitOf(S.operand(Role::Index));
  case Operation::BallotCount:
    return countBits(B, B.CreateAnd(Mask, Existing));
  case Operation::BallotExclusiveCount:
    return E.Lanes->countBelow(Mask);
  case Operation::BallotInclusiveCount: {
    Value *Own = B.CreateZExt(BitOf(E.Item.laneId()), B.getInt32Ty());
    return B.CreateAdd(E.Lanes->countBelow(Mask), Own);
  }
  case Operation::BallotLowest:
    return lowestBit(B, Mask);
  default:
    return highestBit(B, B.CreateAnd(Mask, Existing));
  }
}

Value *wavelower::lowerBallot(Emitter &E, Site &S) {
  IRBuilderBase &B = E.B;
  S.Form = "arithmetic on a lane mask";
  // Bits from the maximum sub-group size up stand for no work-item.
  Value *Existing =
      lowBits(B, E.Item.maxLanesInWave(), B.getIntNTy(E.Lanes->size()));
  if (S.isBetween(Operation::InverseBallot, Operation::BallotHighest))
    return inspect(E, S, Existing);

  Value *Mask;
  if (S.Op == Operation::Ballot) {
    S.Form = "a ballot";
    LaneSet Lanes = E.lanesAt(S);
    Mask = E.Lanes->ballot(Lanes, B.CreateIsNotNull(S.operand(Role::Value)));
  } else {
    Mask = laneMask(E, S.Op, Existing);
  }
  SmallVector<Value *, 2> Words = splitIntoWords(B, Mask);
  Words.resize(4, B.getInt32(0));
  return joinWords(B, Words, S.Call->getType());
}
