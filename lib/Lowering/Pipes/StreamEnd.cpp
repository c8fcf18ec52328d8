//===- StreamEnd.cpp - One end of a streaming pipe ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Pipes/StreamEnd.h"
#include "Lowering/Pipes/WaveShare.h"
#include "Support/ControlFlow.h"

using namespace llvm;
using namespace wavelower;

// The low half of a tally. It counts committed slots, and closing the epoch
// adds what makes the last of them carry into Complete. The top bit is the
// tally's parity once the epoch before is retired, so at first only epoch 0 may
// close.
constexpr uint32_t Complete = 1U << (StreamEnd::MaxOpenBits + 1);
constexpr unsigned TurnBit = 31;
static_assert(Complete < 1U << TurnBit);

constexpr unsigned WindowSlots = 32;

/// A GPU's waves together cannot wrap the demand by adding this much each.
constexpr unsigned MaxAddedDemand = 1 << 16;

Value *StreamEnd::address(Word Which, Value *Parity) {
  assert((Which == Tally) == (Parity != nullptr) &&
         "only tallies have parities");
  Value *Number = B.getInt32(Which);
  return Pipe.spareWord(Parity ? B.CreateAdd(Number, Parity) : Number);
}

Value *StreamEnd::load(Word Which) {
  return Mem.load(B.getInt64Ty(), address(Which), PipeMemory::Relaxed);
}

Value *StreamEnd::add(Word Which, Value *Amount, Value *Parity) {
  return Mem.update(AtomicRMWInst::Add, Mem.forEachLane(address(Which, Parity)),
                    Amount, PipeMemory::Relaxed);
}

Value *StreamEnd::compareExchange(Word Which, Value *Expected, Value *Desired) {
  return B.CreateExtractValue(Mem.compareExchange(address(Which), Expected,
                                                  Desired, PipeMemory::Relaxed,
                                                  AtomicOrdering::Monotonic,
                                                  /*IsWeak=*/false),
                              0);
}

Value *StreamEnd::pair(Value *High, Value *Low) {
  Value *Pair = B.CreateShl(B.CreateZExt(High, B.getInt64Ty()), 32);
  return Low ? B.CreateOr(Pair, B.CreateZExt(Low, B.getInt64Ty())) : Pair;
}

Value *StreamEnd::high(Value *Pair) { return low(B.CreateLShr(Pair, 32)); }

Value *StreamEnd::low(Value *Pair) {
  return B.CreateTrunc(Pair, B.getInt32Ty());
}

Value *StreamEnd::indexAskedFor(Value *DemandWord) {
  return B.CreateAdd(high(DemandWord), low(DemandWord));
}

StreamEnd::View StreamEnd::look() {
  static_assert(Demand == 0 && Window == 1, "they are loaded as a pair");
  auto [Index, Limit] = Pipe.loadIndexAndLimit();
  std::array<Value *, 2> Words = Mem.loadPair(address(Demand));
  Value *Asked = Words[Demand], *Published = high(Words[Window]);

  // With nothing open, the demand is level with the index unless other code has
  // moved that. The loads above were not one snapshot, so the exchange decides.
  Value *Open = B.CreateSub(high(Asked), Published);
  auto IsOff = [&](Value *From) {
    return B.CreateICmpNE(indexAskedFor(Asked), low(From));
  };
  auto Realign = [&] {
    Value *Now = Pipe.loadIndex();
    Value *Offset = B.CreateSub(low(Now), high(Asked));
    emitIf(B, B.CreateAnd(B.CreateIsNull(Open), IsOff(Now)),
           [&] { compareExchange(Demand, Asked, pair(high(Asked), Offset)); });
    return load(Demand);
  };
  Asked =
      emitIf(B, B.CreateAnd(B.CreateICmpSLE(Open, B.getInt32(0)), IsOff(Index)),
             Realign, Asked);

  Value *Span = combine(B, Combiner::SMin, B.CreateSub(Limit, Index),
                        B.getInt64(1 << MaxOpenBits));
  return {Index, low(B.CreateAdd(Index, Span)), Asked};
}

Value *StreamEnd::roomIn(const View &Seen) {
  return combine(B, Combiner::SMax,
                 B.CreateSub(Seen.Limit, indexAskedFor(Seen.Demand)),
                 B.getInt32(0));
}

StreamEnd::Ticket StreamEnd::ticketIf(Value *Condition,
                                      function_ref<Ticket()> Take) {
  auto AsList = [&]() -> SmallVector<Value *> {
    Ticket T = Take();
    return {T.Count, T.Index, T.Position, T.Parity};
  };
  Value *Zero = B.getInt32(0);
  SmallVector<Value *> Parts =
      emitIfForAll(B, Condition, AsList, {Zero, B.getInt64(0), Zero, Zero});
  return {Parts[0], Parts[1], Parts[2], Parts[3]};
}

/// Gives back the demand that did not fit, and finds a place for the rest.
/// Since only what fits asks for a place, places are never taken back.
StreamEnd::Ticket StreamEnd::settle(const View &Before, Value *Asked,
                                    Value *Granted) {
  emitIf(B, B.CreateICmpNE(Granted, Asked),
         [&] { add(Demand, pair(B.CreateSub(Granted, Asked))); });
  return ticketIf(B.CreateIsNotNull(Granted), [&]() -> Ticket {
    Value *Place = add(Tickets, pair(Granted));
    Value *Ahead = B.CreateSub(B.CreateAdd(high(Place), low(Before.Demand)),
                               low(Before.Index));
    return {Granted,
            B.CreateAdd(Before.Index, B.CreateZExt(Ahead, B.getInt64Ty())),
            high(Place), low(Place)};
  });
}

StreamEnd::Ticket StreamEnd::takeUpTo(const View &Seen, Value *Count) {
  Value *Asked = combine(B, Combiner::UMin, Count, roomIn(Seen));
  return ticketIf(B.CreateIsNotNull(Asked), [&] {
    View Before{Seen.Index, Seen.Limit, add(Demand, pair(Asked))};
    return settle(Before, Asked,
                  combine(B, Combiner::UMin, Asked, roomIn(Before)));
  });
}

StreamEnd::Ticket StreamEnd::takeAll(const View &Seen, Value *Count) {
  Value *IsSmall = B.CreateICmpULE(Count, B.getInt32(MaxAddedDemand));
  Value *Old =
      emitIf(B, IsSmall, [&] { return add(Demand, pair(Count)); }, Seen.Demand);
  Old = emitIf(
      B, B.CreateNot(IsSmall),
      [&] {
        return compareExchange(Demand, Seen.Demand,
                               B.CreateAdd(Seen.Demand, pair(Count)));
      },
      Old);
  Value *IsAdded = B.CreateOr(IsSmall, B.CreateICmpEQ(Old, Seen.Demand));
  Value *Asked = B.CreateSelect(IsAdded, Count, B.getInt32(0));
  View Before{Seen.Index, Seen.Limit, Old};
  return settle(Before, Asked, ifItFits(B, Asked, roomIn(Before)));
}

/// The published index cannot pass an open slot, nor be a whole lap behind it.
StreamEnd::Ticket StreamEnd::recover(Value *Slot, Value *Count, Value *Parity) {
  Value *Published = Pipe.loadIndex(), *Offset = low(load(Demand));
  Value *Head = low(Pipe.slotOf(Published));
  Value *Lap = B.CreateSelect(B.CreateICmpULT(Slot, Head), Pipe.capacity(),
                              B.getInt32(0));
  Value *Ahead = B.CreateAdd(B.CreateSub(Slot, Head), Lap);
  Value *Index = B.CreateAdd(Published, B.CreateZExt(Ahead, B.getInt64Ty()));
  return {Count, Index, B.CreateSub(low(Index), Offset), Parity};
}

/// Hands the slots below \p Position to the other end. Returns the old index.
Value *StreamEnd::publish(const Ticket &Own, Value *Position) {
  Value *Ahead =
      B.CreateSExt(B.CreateSub(Position, Own.Position), B.getInt64Ty());
  return Pipe.raiseIndexTo(B.CreateAdd(Own.Index, Ahead));
}

/// Notes the positions from \p From to \p To in the window, as far as it
/// reaches, and publishes those at its start.
void StreamEnd::mark(const Ticket &Own, Value *AtFirst, Value *From,
                     Value *To) {
  Value *Zero = B.getInt32(0), *Width = B.getInt32(WindowSlots);
  auto Within = [&](Value *Distance) {
    Distance = combine(B, Combiner::SMin, Distance, Width);
    return B.CreateZExt(combine(B, Combiner::SMax, Distance, Zero),
                        B.getInt64Ty());
  };
  DoWhile Loop(B, "pipe.mark");
  Value *Seen = Loop.carry(AtFirst);
  Value *Start = high(Seen);
  Value *First = B.CreateSub(From, Start), *Last = B.CreateSub(To, Start);
  Value *Bits =
      B.CreateOr(B.CreateZExt(low(Seen), B.getInt64Ty()),
                 B.CreateSub(B.CreateShl(B.getInt64(1), Within(Last)),
                             B.CreateShl(B.getInt64(1), Within(First))));
  Value *Run = low(
      B.CreateBinaryIntrinsic(Intrinsic::cttz, B.CreateNot(Bits), B.getTrue()));
  Value *Step = B.CreateSelect(B.CreateICmpSLE(First, Zero),
                               combine(B, Combiner::SMax, Run, Last), Run);
  Value *End = B.CreateAdd(Start, Step);
  Value *Next = pair(End, low(B.CreateLShr(Bits, Within(Step))));

  // look() takes a window that is ahead of the index for a sign of other code.
  // No index is all ones, so this only makes the exchange wait for the index.
  auto PublishFirst = [&] {
    Value *Old = publish(Own, End);
    return B.CreateSelect(B.CreateICmpEQ(Old, B.getInt64(~0ULL)), Old, Seen);
  };
  auto Update = [&] {
    return compareExchange(
        Window, emitIf(B, B.CreateIsNotNull(Step), PublishFirst, Seen), Next);
  };
  Value *Found = emitIf(B, B.CreateICmpNE(Next, Seen), Update, Seen);
  Loop.repeatWhile(B.CreateICmpNE(Found, Seen), {Found});
}

/// Sends later claims to the next epoch. Returns the new state of this one.
Value *StreamEnd::closeEpoch(Value *Parity, Value *State) {
  Value *Flip = B.CreateSub(B.getInt32(1), B.CreateShl(Parity, 1));
  Value *End = high(add(Tickets, B.CreateSExt(Flip, B.getInt64Ty())));
  Value *Size = B.CreateSub(End, high(State));
  Value *Change = pair(Size, B.CreateSub(B.getInt32(Complete), Size));
  return B.CreateAdd(add(Tally, Change, Parity), Change);
}

/// Publishes a complete epoch and gives the next its turn. Returns the state of
/// that one.
Value *StreamEnd::retireEpoch(const Ticket &Own, Value *Parity, Value *State) {
  publish(Own, high(State));
  Value *Other = B.CreateXor(Parity, 1);
  Value *Waiting = pair(B.getInt32(0), B.CreateShl(Other, TurnBit));
  Value *End = high(Mem.update(AtomicRMWInst::Xchg,
                               Mem.forEachLane(address(Tally, Parity)), Waiting,
                               PipeMemory::Relaxed));
  // In tally 0 the turn bit is set, so adding it carries into the start.
  Value *Change = pair(B.CreateSub(End, Parity), B.getInt32(1U << TurnBit));
  return B.CreateAdd(add(Tally, Change, Other), Change);
}

/// An epoch is closed by its first commit or by the retiring of the one before,
/// whichever is later. It is retired by whoever makes it complete. Returns the
/// end of the last epoch that this retires, or else the ticket's position.
Value *StreamEnd::countInEpoch(const Ticket &Own) {
  Value *Count = B.CreateZExt(Own.Count, B.getInt64Ty());
  Value *Before = add(Tally, Count, Own.Parity);
  Value *IsFirst =
      B.CreateICmpEQ(low(Before), B.CreateShl(Own.Parity, TurnBit));
  Value *After = B.CreateAdd(Before, Count);

  DoWhile Loop(B, "pipe.epoch");
  Value *Parity = Loop.carry(Own.Parity), *State = Loop.carry(After);
  Value *Closes = Loop.carry(IsFirst), *Retired = Loop.carry(Own.Position);
  State = emitIf(B, Closes, [&] { return closeEpoch(Parity, State); }, State);
  Value *IsComplete = B.CreateIsNotNull(B.CreateAnd(State, Complete));
  Value *Next = emitIf(
      B, IsComplete, [&] { return retireEpoch(Own, Parity, State); },
      B.getInt64(0));
  Retired = B.CreateSelect(IsComplete, high(State), Retired);
  Value *HasCommits = B.CreateIsNotNull(B.CreateAnd(Next, Complete - 1));
  Loop.repeatWhile(HasCommits,
                   {B.CreateXor(Parity, 1), Next, B.getTrue(), Retired});
  return Retired;
}

void StreamEnd::commit(const Ticket &T, Value *Seen) {
  Value *Retired = countInEpoch(T);
  Value *IsOpen = B.CreateICmpEQ(Retired, T.Position);
  mark(T, Seen, B.CreateSelect(IsOpen, T.Position, high(Seen)),
       B.CreateSelect(IsOpen, B.CreateAdd(T.Position, T.Count), Retired));
}
