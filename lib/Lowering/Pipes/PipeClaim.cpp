//===- PipeClaim.cpp - The default way to hand out a pipe's slots ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Pipes/PipeClaim.h"
#include "Lowering/Pipes/WaveShare.h"
#include "Support/Bits.h"
#include "Support/ControlFlow.h"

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

/// Looks at the other end again, and takes back what is still too much. That
/// end may have overshot and fallen back since, so the clamp stops at \p Start.
Value *PipeClaim::limitAfterOvershoot(Value *Start, Value *End) {
  Value *Limit = Pipe.loadLimit();
  emitIf(B, B.CreateICmpUGT(End, Limit),
         [&] { Pipe.lowerIndexTo(combine(B, Combiner::UMax, Start, Limit)); });
  return Limit;
}

Grant PipeClaim::singlesWhilePolling(const LaneSet &Lanes) {
  assert(!E.Facts.mayReserve(Pipe.end()) && "an overshoot would not mean full");
  Value *Limit = Pipe.limit(), *Count = widen(countBits(B, Lanes.Mask));
  Value *Start =
      byFirstLane(Lanes, B.getTrue(), [&] { return Pipe.addToIndex(Count); });
  Value *End = B.CreateAdd(Start, Count);
  auto LookAgain = [&] {
    return byFirstLane(Lanes, B.getTrue(),
                       [&] { return limitAfterOvershoot(Start, End); });
  };
  Limit = emitIf(B, B.CreateICmpUGT(End, Limit), LookAgain, Limit);
  Value *Index = B.CreateAdd(Start, widen(E.Wave->countBelow(Lanes.Mask)));
  return {B.CreateICmpULT(Index, Limit), Index};
}

std::pair<Value *, Value *>
PipeClaim::singlesByOneLaneWhilePolling(Value *Count) {
  Value *Limit = Pipe.limit(), *Start = Pipe.addToIndex(widen(Count));
  Value *End = B.CreateAdd(Start, widen(Count));
  return {Start, emitIf(
                     B, B.CreateICmpUGT(End, Limit),
                     [&] { return limitAfterOvershoot(Start, End); }, Limit)};
}

/// Enough for any repair to arrive. Only if both ends run at once can the index
/// be past the limit with no repair to come.
constexpr unsigned MaxPolls = 1 << 16;

/// An index past the limit is about to be repaired by the claim that took it
/// there, so this waits for that. \p Agree gives all lanes one lane's value.
PipeClaim::Outlook PipeClaim::repairIf(Value *Overshot, Outlook Before,
                                       function_ref<void()> Repair,
                                       function_ref<Value *(Value *)> Agree) {
  auto RepairAndWait = [&]() -> SmallVector<Value *> {
    Repair();
    DoWhile Loop(B, "pipe.wait");
    Value *Patience = B.CreateSub(Loop.carry(Before.Patience), B.getInt32(1));
    E.Wave->pause();
    Value *Index = Pipe.loadIndex(), *Limit = Agree(Pipe.loadLimit());
    Index = Agree(Index);
    Value *IsPast = B.CreateICmpUGT(Index, Limit);
    Value *IsPatient = B.CreateICmpSGT(Patience, B.getInt32(0));
    Loop.repeatWhile(B.CreateAnd(IsPast, IsPatient), {Patience});
    // Or every later call would wait as long.
    emitIf(B, IsPast, [&] { Pipe.lowerIndexTo(Limit); });
    Value *Room = B.CreateTrunc(B.CreateSub(Limit, Index), B.getInt32Ty());
    return {B.CreateSelect(IsPatient, Room, B.getInt32(0)), Limit, Patience};
  };
  SmallVector<Value *> After =
      emitIfForAll(B, Overshot, RepairAndWait,
                   {B.getInt32(0), Before.Limit, Before.Patience});
  return {After[0], After[1], After[2]};
}

Grant PipeClaim::allOrNothing(const LaneSet &Lanes, Value *Count,
                              bool IsCountUniform) {
  Value *Limit = Pipe.limit(), *AtFirst = ifItFits(B, Count, Pipe.capacity());
  DoWhile Loop(B, "pipe.claim");
  Value *Wanted = Loop.carry(AtFirst), *Index = Loop.carry(Grant::refused(B));
  Outlook Seen{nullptr, Loop.carry(Limit), Loop.carry(B.getInt32(MaxPolls))};

  Share Own = shareOf(E, Lanes, Wanted, Count, IsCountUniform);
  Value *Start = byFirstLane(Lanes, B.CreateIsNotNull(Own.Total),
                             [&] { return Pipe.addToIndex(Own.Total); });
  Start = B.CreateAdd(Start, Own.Offset);
  Value *Asked = B.CreateIsNotNull(Wanted);
  Value *Fits = B.CreateICmpULE(B.CreateAdd(Start, widen(Wanted)), Seen.Limit);
  Index = B.CreateSelect(B.CreateAnd(Asked, Fits), Start, Index);

  Value *Overshot = B.CreateAnd(Asked, B.CreateNot(Fits));
  Value *Overshooters = E.Wave->ballot(Lanes, Overshot);
  Value *Retry = B.CreateIsNotNull(Overshooters);
  auto Repair = [&] {
    // The lane that crossed the limit is the first of these in its wave.
    Value *IsFirst = B.CreateIsNull(E.Wave->countBelow(Overshooters));
    emitIf(B, B.CreateAnd(Overshot, IsFirst),
           [&] { Pipe.lowerIndexTo(Start); });
    // A lane that waited before its own wave's repair would wait in vain.
    E.Wave->converge(Lanes);
  };
  Seen = repairIf(Retry, Seen, Repair,
                  [&](Value *V) { return E.Wave->readFirstLane(Lanes, V); });
  Wanted =
      ifItFits(B, B.CreateSelect(Overshot, Wanted, B.getInt32(0)), Seen.Room);
  Loop.repeatWhile(Retry, {Wanted, Index, Seen.Limit, Seen.Patience});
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
    Outlook Seen{nullptr, Loop.carry(Limit), Loop.carry(B.getInt32(MaxPolls))};
    Value *Start = E.Wave->assumeUniform(Pipe.addToIndex(widen(Count)));
    Value *Overshot =
        B.CreateICmpUGT(B.CreateAdd(Start, widen(Count)), Seen.Limit);
    auto Repair = [&] {
      Pipe.lowerIndexTo(Start);
      // In a split wave, another sub-group's lane may be here to wait for this.
      if (E.Target.runsInLockStep())
        E.Wave->converge(E.Item.activeLanes());
    };
    Seen = repairIf(Overshot, Seen, Repair,
                    [&](Value *V) { return E.Wave->assumeUniform(V); });
    Loop.repeatWhile(FitsIn(Seen.Room), {Seen.Limit, Seen.Patience});
    return B.CreateSelect(Overshot, Grant::refused(B), Start);
  };
  Value *Index = emitIf(B, FitsIn(Pipe.capacity()), Claim, Grant::refused(B));
  return Grant::unlessRefused(B, Index);
}
