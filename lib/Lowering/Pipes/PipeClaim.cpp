//===- PipeClaim.cpp - The protocol that hands out a pipe's slots ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Pipes/PipeClaim.h"
#include "Lowering/Collectives/Fold.h"
#include "Support/Bits.h"
#include "Support/ControlFlow.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace wavelower;

/// Runs \p Claim in the first lane, if \p Condition holds, and gives all lanes
/// its result.
Value *PipeClaim::byFirstLane(const LaneSet &Lanes, Value *Condition,
                              function_ref<Value *()> Claim) {
  Value *IsFirst = E.Item.isFirstOf(Lanes);

  return E.Wave->readFirstLane(
      Lanes, emitIf(B, B.CreateAnd(IsFirst, Condition), Claim, B.getInt64(0)));
}

Value *PipeClaim::singlesByOneLane(Value *Count) {
  assert(!E.Facts.mayReserve(Pipe.end()) && "an overshoot would not mean full");
  Value *Limit = Pipe.limit();
  Value *Start = Pipe.addToIndex(widen(Count));
  Value *End = B.CreateAdd(Start, widen(Count));
  emitIf(B, B.CreateICmpUGT(End, Limit), [&] { Pipe.lowerIndexTo(Limit); });
  return Start;
}

Grant PipeClaim::singles(const LaneSet &Lanes) {
  Value *Limit = Pipe.limit();
  Value *Start = byFirstLane(Lanes, B.getTrue(), [&] {
    return singlesByOneLane(countBits(B, Lanes.Mask));
  });
  Value *Index = B.CreateAdd(Start, widen(E.Wave->countBelow(Lanes.Mask)));
  return {B.CreateICmpULT(Index, Limit), Index};
}

PipeClaim::Share PipeClaim::shareByScan(const LaneSet &Lanes, Value *Wanted,
                                        unsigned Bits) {
  auto Scan = [&](Value *Part) {
    WaveScan Sums = E.Wave->scan(Lanes, Combiner::Add, Part);
    return Share{widen(exclusiveOf(B, Combiner::Add, Sums, Part)),
                 widen(Sums.Total)};
  };
  if (Bits + Log2_32(E.Wave->size()) <= 32)
    return Scan(Wanted);
  // The sum can pass 32 bits. Two narrow scans are cheaper than a wide one.
  Share Low = Scan(B.CreateAnd(Wanted, 0xFFFF)),
        High = Scan(B.CreateLShr(Wanted, 16));
  return {B.CreateAdd(B.CreateShl(High.Offset, 16), Low.Offset),
          B.CreateAdd(B.CreateShl(High.Total, 16), Low.Total)};
}

/// \p Wanted is \p Count or 0.
PipeClaim::Share PipeClaim::share(const LaneSet &Lanes, Value *Wanted,
                                  Value *Count, bool IsCountUniform) {
  if (!IsCountUniform) {
    const DataLayout &DL = B.GetInsertBlock()->getModule()->getDataLayout();
    return shareByScan(Lanes, Wanted,
                       computeKnownBits(Count, DL).countMaxActiveBits());
  }
  Value *Asking = E.Wave->ballot(Lanes, B.CreateIsNotNull(Wanted));
  Count = widen(Count);
  return {B.CreateMul(widen(E.Wave->countBelow(Asking)), Count),
          B.CreateMul(widen(countBits(B, Asking)), Count)};
}

/// An index past the limit is about to be repaired by the claim that took it
/// there. Returns the room that is left after that.
Value *PipeClaim::waitForRoom(Value *Limit) {
  DoWhile Loop(B, "pipe.wait");
  E.Wave->pause();
  Value *Index = Pipe.loadIndex();
  Loop.repeatWhile(B.CreateICmpUGT(Index, Limit));
  return B.CreateTrunc(B.CreateSub(Limit, Index), B.getInt32Ty());
}

Value *PipeClaim::ifItFits(Value *Count, Value *Room) {
  return B.CreateSelect(B.CreateICmpULE(Count, Room), Count, B.getInt32(0));
}

Grant PipeClaim::allOrNothing(const LaneSet &Lanes, Value *Count,
                              bool IsCountUniform) {
  Value *Limit = Pipe.limit(), *AtFirst = ifItFits(Count, Pipe.capacity());
  DoWhile Loop(B, "pipe.claim");
  Value *Wanted = Loop.carry(AtFirst), *Index = Loop.carry(Grant::refused(B));

  Share Own = share(Lanes, Wanted, Count, IsCountUniform);
  Value *Start = byFirstLane(Lanes, B.CreateIsNotNull(Own.Total),
                             [&] { return Pipe.addToIndex(Own.Total); });
  Start = B.CreateAdd(Start, Own.Offset);
  Value *Asked = B.CreateIsNotNull(Wanted);
  Value *Fits = B.CreateICmpULE(B.CreateAdd(Start, widen(Wanted)), Limit);
  Index = B.CreateSelect(B.CreateAnd(Asked, Fits), Start, Index);

  Value *Overshot = B.CreateAnd(Asked, B.CreateNot(Fits));
  Value *Retry = B.CreateIsNotNull(E.Wave->ballot(Lanes, Overshot));
  auto RepairAndWait = [&] {
    Value *Crossed = B.CreateAnd(Overshot, B.CreateICmpULE(Start, Limit));
    emitIf(B, Crossed, [&] { Pipe.lowerIndexTo(Start); });
    // A lane that waited before its own wave's repair would wait for ever.
    E.Wave->converge(Lanes);
    Value *Room = waitForRoom(Limit);
    return ifItFits(B.CreateSelect(Overshot, Wanted, B.getInt32(0)), Room);
  };
  Wanted = emitIf(B, Retry, RepairAndWait, B.getInt32(0));
  Loop.repeatWhile(Retry, {Wanted, Index});
  return Grant::unlessRefused(B, Index);
}

Grant PipeClaim::allOrNothingByOneLane(Value *Count) {
  Value *Limit = Pipe.limit();
  Count = E.Wave->assumeUniform(Count);
  auto FitsIn = [&](Value *Room) {
    return B.CreateICmpULT(B.CreateSub(Count, B.getInt32(1)), Room);
  };
  auto Claim = [&] {
    DoWhile Loop(B, "pipe.claim");
    Value *Start = E.Wave->assumeUniform(Pipe.addToIndex(widen(Count)));
    Value *Overshot = B.CreateICmpUGT(B.CreateAdd(Start, widen(Count)), Limit);
    auto RepairAndWait = [&] {
      emitIf(B, B.CreateICmpULE(Start, Limit),
             [&] { Pipe.lowerIndexTo(Start); });
      // In a split wave, another sub-group's lane may be here to wait for this.
      if (E.Target.runsInLockStep())
        E.Wave->converge(E.Item.activeLanes());
      return waitForRoom(Limit);
    };
    Loop.repeatWhile(FitsIn(emitIf(B, Overshot, RepairAndWait, B.getInt32(0))));
    return B.CreateSelect(Overshot, Grant::refused(B), Start);
  };
  Value *Index = emitIf(B, FitsIn(Pipe.capacity()), Claim, Grant::refused(B));
  return Grant::unlessRefused(B, Index);
}
