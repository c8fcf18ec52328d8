//===- WaveShare.cpp - The claims of a wave's lanes, made as one ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Pipes/WaveShare.h"
#include "Lowering/Collectives/Fold.h"
#include "Support/Bits.h"
#include "Support/ControlFlow.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace wavelower;

static Value *widen(IRBuilderBase &B, Value *V) {
  return B.CreateZExt(V, B.getInt64Ty());
}

static Share shareByScan(Emitter &E, const LaneSet &Lanes, Value *Wanted,
                         unsigned Bits) {
  IRBuilderBase &B = E.B;
  auto Scan = [&](Value *Part) {
    WaveScan Sums = E.Wave->scan(Lanes, Combiner::Add, Part);
    return Share{widen(B, exclusiveOf(B, Combiner::Add, Sums, Part)),
                 widen(B, Sums.Total)};
  };
  if (Bits + Log2_32(E.Wave->size()) <= 32)
    return Scan(Wanted);
  // The sum can pass 32 bits. Two narrow scans are cheaper than a wide one.
  Share Low = Scan(B.CreateAnd(Wanted, 0xFFFF)),
        High = Scan(B.CreateLShr(Wanted, 16));
  return {B.CreateAdd(B.CreateShl(High.Offset, 16), Low.Offset),
          B.CreateAdd(B.CreateShl(High.Total, 16), Low.Total)};
}

Share wavelower::shareOf(Emitter &E, const LaneSet &Lanes, Value *Wanted,
                         Value *Count, bool IsCountUniform) {
  IRBuilderBase &B = E.B;
  if (!IsCountUniform) {
    const DataLayout &DL = B.GetInsertBlock()->getModule()->getDataLayout();
    return shareByScan(E, Lanes, Wanted,
                       computeKnownBits(Count, DL).countMaxActiveBits());
  }
  Value *Asking = E.Wave->ballot(Lanes, B.CreateIsNotNull(Wanted));
  Count = widen(B, Count);
  return {B.CreateMul(widen(B, E.Wave->countBelow(Asking)), Count),
          B.CreateMul(widen(B, countBits(B, Asking)), Count)};
}

Value *wavelower::ifItFits(IRBuilderBase &B, Value *Count, Value *Room) {
  return B.CreateSelect(B.CreateICmpULE(Count, Room), Count, B.getInt32(0));
}

/// The loop's exit is the same for all lanes: the optimiser may move a claim
/// that is followed by an exit out of the loop, where lanes with different
/// pipes would run it together.
Value *
wavelower::forEachPipe(Emitter &E, const Site &S, Value *Initial,
                       function_ref<Value *(Value *, const LaneSet &)> Claim) {
  IRBuilderBase &B = E.B;
  LaneSet Lanes = E.lanesAt(S);
  if (S.Known.UniformPipe)
    return Claim(S.operand(Role::Pipe), Lanes);

  E.Notes.addHint(S, "the pipe is not provably the same in all lanes, so the "
                     "claim loops over pipes");
  Value *Own = B.CreateFreeze(S.operand(Role::Pipe));
  DoWhile Loop(B, "pipe.each");
  Value *Waiting = Loop.carry(Lanes.Mask), *Result = Loop.carry(Initial);
  Value *Current = E.Wave->readLane(Lanes, Own, lowestBit(B, Waiting));
  Value *IsCurrent = B.CreateICmpEQ(Own, Current);
  LaneSet Sharing{E.Wave->ballot(Lanes, IsCurrent), /*IsPrefix=*/false,
                  Lanes.Width};
  Result =
      emitIf(B, IsCurrent, [&] { return Claim(Current, Sharing); }, Result);
  Waiting = B.CreateXor(Waiting, Sharing.Mask);
  Loop.repeatWhile(B.CreateIsNotNull(Waiting), {Waiting, Result});
  return Result;
}
