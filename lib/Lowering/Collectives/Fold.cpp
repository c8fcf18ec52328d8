//===- Fold.cpp - Reductions and scans within one wave --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Collectives/Fold.h"
#include "Support/Bits.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace wavelower;

Fold::Fold(Emitter &E, const FoldRequest &Request)
    : E(E), Request(Request), SourceType(Request.Operand->getType()),
      Op(Request.Combine), Accumulator(E.B.getInt1Ty()) {
  if (Request.IsLogical)
    return;
  unsigned Bits = std::max(SourceType->getScalarSizeInBits(), 32U);
  if (SourceType->isIntegerTy() || usesKeys())
    Accumulator = E.B.getIntNTy(Bits);
  else
    Accumulator = Bits == 32 ? E.B.getFloatTy() : SourceType;
  if (usesKeys())
    Op = Op == Combiner::FMin ? Combiner::SMin : Combiner::SMax;
}

/// Floats are compared as integer keys in the same order. An integer min folds
/// into a lane move, where a float one must first quiet each moved value.
bool Fold::usesKeys() const {
  return Request.Combine == Combiner::FMin || Request.Combine == Combiner::FMax;
}

/// Turns a float's bits into its key, and back.
Value *Fold::flipNegative(Value *Bits) {
  IRBuilderBase &B = E.B;
  Value *Sign = B.CreateAShr(Bits, Accumulator->getIntegerBitWidth() - 1);
  return B.CreateXor(Bits, B.CreateLShr(Sign, 1));
}

Value *Fold::encode(Value *V) {
  IRBuilderBase &B = E.B;
  if (Request.IsLogical)
    return B.CreateIsNotNull(V);
  if (V->getType()->isIntegerTy())
    return B.CreateIntCast(V, Accumulator,
                           Op == Combiner::SMin || Op == Combiner::SMax);
  if (V->getType()->isHalfTy())
    V = B.CreateFPExt(V, B.getFloatTy());
  if (!usesKeys())
    return V;
  // As in fmin, a NaN loses to any number. The identity is itself a NaN's key.
  Value *IsNaN = B.CreateFCmpUNO(V, V);
  return B.CreateSelect(IsNaN, identity(),
                        flipNegative(B.CreateBitCast(V, Accumulator)));
}

Value *Fold::operand() { return encode(Request.Operand.get()); }

Value *Fold::result(Value *Accumulated) {
  IRBuilderBase &B = E.B;
  if (Request.IsLogical)
    return Accumulated;
  // The source type's identity is not always the accumulator's, narrowed.
  bool IsSignedOrder = Op == Combiner::SMin || Op == Combiner::SMax;
  if (isExclusive() && IsSignedOrder && SourceType != Accumulator)
    Accumulated = combine(B, Op, Accumulated,
                          encode(identityOf(Request.Combine, SourceType)));
  if (SourceType->isIntegerTy())
    return B.CreateTrunc(Accumulated, SourceType);
  if (usesKeys())
    Accumulated =
        B.CreateBitCast(flipNegative(Accumulated),
                        SourceType->isDoubleTy() ? SourceType : B.getFloatTy());
  return B.CreateFPTrunc(Accumulated, SourceType);
}

bool Fold::isRepetition() const {
  return Request.IsUniform && Op != Combiner::Mul;
}

Value *Fold::repeat(Value *Count) {
  assert(isRepetition() && "the operand differs between work-items");
  IRBuilderBase &B = E.B;
  Value *V = operand();
  if (Op == Combiner::Xor)
    return B.CreateSelect(B.CreateTrunc(Count, B.getInt1Ty()), V, identity());
  if (Op == Combiner::Add && Accumulator->isIntegerTy())
    return B.CreateMul(V, B.CreateZExt(Count, Accumulator));
  if (Op == Combiner::Add)
    V = B.CreateFMul(V, B.CreateUIToFP(Count, Accumulator));
  return isExclusive() ? B.CreateSelect(B.CreateIsNull(Count), identity(), V)
                       : V;
}

bool Fold::isOfBooleans() const {
  if (Request.IsLogical)
    return true;
  bool IsVote = isReduction() && (Op == Combiner::And || Op == Combiner::Or);
  return (Op == Combiner::Add || IsVote) && Accumulator->isIntegerTy() &&
         computeKnownBits(Request.Operand.get(),
                          cast<Instruction>(Request.Operand.getUser())
                              ->getModule()
                              ->getDataLayout())
                 .countMaxActiveBits() <= 1;
}

/// Counts the lanes that matter: the false ones for And, else the true ones.
Fold::Parts Fold::overBooleans(const LaneSet &Lanes) {
  IRBuilderBase &B = E.B;
  Value *V = Request.Operand.get();
  Value *Matters =
      Op == Combiner::And ? B.CreateIsNull(V) : B.CreateIsNotNull(V);
  Value *Mask = E.Wave->ballot(Lanes, Matters);
  auto FromCount = [&](Value *Count) {
    if (!isIdempotent(Op))
      return B.CreateZExtOrTrunc(Count, Accumulator);
    return B.CreateZExt(Op == Combiner::And ? B.CreateIsNull(Count)
                                            : B.CreateIsNotNull(Count),
                        Accumulator);
  };

  Value *Total = FromCount(isIdempotent(Op) ? Mask : countBits(B, Mask));
  if (isReduction())
    return {Total, Total};
  Value *Below = FromCount(E.Wave->countBelow(Mask));
  return {isExclusive() ? Below : combine(B, Op, Below, operand()), Total};
}

Value *wavelower::exclusiveOf(IRBuilderBase &B, Combiner Op,
                              const WaveScan &Scan, Value *V) {
  if (Op == Combiner::Add && V->getType()->isIntegerTy())
    return B.CreateSub(Scan.Inclusive, V);
  return Op == Combiner::Xor ? B.CreateXor(Scan.Inclusive, V) : Scan.Exclusive;
}

Value *Fold::ownPartOf(const WaveScan &Scan, Value *V) {
  assert(!isReduction() && "a reduction has no part of its own");
  return isInclusive() ? Scan.Inclusive : exclusiveOf(E.B, Op, Scan, V);
}

Fold::Parts Fold::overWave(const LaneSet &Lanes) {
  if (isOfBooleans())
    return overBooleans(Lanes);
  Value *V = operand();
  if (isReduction()) {
    Value *Total = E.Wave->reduce(Lanes, Op, V);
    return {Total, Total};
  }
  WaveScan Scan = E.Wave->scan(Lanes, Op, V);
  return {ownPartOf(Scan, V), Scan.Total, Scan.Inclusive};
}
