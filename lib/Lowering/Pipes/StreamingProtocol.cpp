//===- StreamingProtocol.cpp - Pipes whose ends run at once ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Collectives/Fold.h"
#include "Lowering/Pipes/PipeProtocol.h"
#include "Lowering/Pipes/StreamEnd.h"
#include "Lowering/Pipes/WaveShare.h"
#include "Support/Bits.h"
#include "Support/ControlFlow.h"

using namespace llvm;
using namespace wavelower;

// Above its first slot, a reservation has its count and its epoch's parity.
constexpr unsigned CountShift = 32, ParityShift = 63;

namespace {
class StreamingProtocol : public PipeProtocol {
public:
  using PipeProtocol::PipeProtocol;

  Value *access() override {
    E.Notes.setForm(S, "one streaming claim and commit for each wave");
    return forEachPipe(E, S, B.getInt32(0),
                       [&](Value *Pipe, const LaneSet &Lanes) {
                         return accessOnePipe(Pipe, Lanes);
                       });
  }

  IntegerType *reservationType() const override { return B.getInt64Ty(); }

  Value *reserve() override {
    E.Notes.setForm(S, "one streaming claim for each wave");
    return forEachPipe(E, S, B.getInt64(0),
                       [&](Value *Pipe, const LaneSet &Lanes) {
                         return reserveInOnePipe(Pipe, Lanes);
                       });
  }

  void gatherGroup() override { gather(E.lanesAt(S)); }
  Value *reserveByOneLane() override;
  void receiveReservation() override { acquirePackets(); }
  void commit(Value *Reservation) override;

private:
  Value *accessOnePipe(Value *Pointer, const LaneSet &Lanes);
  Value *reserveInOnePipe(Value *Pointer, const LaneSet &Lanes);
  Value *reservationFor(PipeMemory &Pipe, Value *IsGranted, Value *Index,
                        Value *Parity);
  Value *mergeCommits(const LaneSet &Lanes, const StreamEnd::Ticket &Own);

  void backOff();
  bool spansWaves() const {
    return S.Among == Scope::WorkGroup && !E.Item.isOneWave();
  }
  /// Waits for all who make this call. A claim for one that is still retrying
  /// an earlier call would stay open, and could keep that call from succeeding.
  void gather(const LaneSet &Lanes) {
    if (spansWaves())
      E.Mem.barrier(Scope::WorkGroup, {});
    else
      E.Wave->converge(Lanes);
  }
  void fence(AtomicOrdering Order) {
    E.Mem.fenceOnItsOwn(
        {Order, Scope::Device, {/*Local=*/false, /*Global=*/true}});
  }
  /// A writer needs none: its stores depend on the claim, and cannot be early.
  void acquirePackets() {
    if (S.End == PipeEnd::Read)
      fence(AtomicOrdering::Acquire);
  }
  Value *widen(Value *V) { return B.CreateZExt(V, B.getInt64Ty()); }
  Value *narrow(Value *V) { return B.CreateTrunc(V, B.getInt32Ty()); }
};
} // namespace

/// Thousands of waves that poll one header leave no room for the atomics of
/// those that work, and if they sleep alike they wake together. So each refused
/// wave sleeps for a time of its own.
void StreamingProtocol::backOff() {
  constexpr unsigned MaxNapBits = 5, GoldenRatio = 0x9E3779B1;
  Value *Naps = B.CreateLShr(
      B.CreateMul(E.Wave->clock(), B.getInt32(GoldenRatio)), 32 - MaxNapBits);
  DoWhile Loop(B, "pipe.sleep");
  Value *Left = Loop.carry(Naps);
  E.Wave->nap();
  Loop.repeatWhile(B.CreateIsNotNull(Left), {B.CreateSub(Left, B.getInt32(1))});
}

Value *StreamingProtocol::accessOnePipe(Value *Pointer, const LaneSet &Lanes) {
  PipeMemory Pipe(E, S, Pointer);
  StreamEnd End(E, Pipe);
  Value *IsFirst = E.Item.isFirstOf(Lanes);
  gather(Lanes);
  StreamEnd::Ticket Taken = End.ticketIf(IsFirst, [&] {
    return End.takeUpTo(End.look(), countBits(B, Lanes.Mask));
  });
  Value *Granted = E.Wave->readFirstLane(Lanes, Taken.Count);

  auto TransferAndCommit = [&] {
    Value *Start = E.Wave->readFirstLane(Lanes, Taken.Index);
    Value *Rank = E.Wave->countBelow(Lanes.Mask);
    acquirePackets();
    // Early, so that it arrives while the packets move.
    Value *Window = End.loadWindow();
    Value *Result = Pipe.transferIf(S, B.CreateICmpULT(Rank, Granted), [&] {
      return Pipe.slotOf(B.CreateAdd(Start, widen(Rank)));
    });
    fence(AtomicOrdering::Release);
    gather(Lanes);
    emitIf(B, IsFirst, [&] { End.commit(Taken, Window); });
    // Or the commit might move behind a loop in which other lanes retry.
    E.Wave->converge(Lanes);
    return Result;
  };
  Value *Result = emitIf(B, B.CreateIsNotNull(Granted), TransferAndCommit,
                         Constant::getAllOnesValue(B.getInt32Ty()));
  emitIf(B, B.CreateIsNull(Granted), [&] { backOff(); });
  return Result;
}

/// One of no packets is always valid.
Value *StreamingProtocol::reservationFor(PipeMemory &Pipe, Value *IsGranted,
                                         Value *Index, Value *Parity) {
  Value *Count = S.operand(Role::Count);
  auto Encode = [&] {
    return B.CreateOr({Pipe.slotOf(Index),
                       B.CreateShl(widen(Count), CountShift),
                       B.CreateShl(widen(Parity), ParityShift)});
  };
  return emitIf(B, IsGranted, Encode,
                B.CreateSExt(B.CreateIsNotNull(Count), B.getInt64Ty()));
}

/// Each round is for the first lanes that fit together.
Value *StreamingProtocol::reserveInOnePipe(Value *Pointer,
                                           const LaneSet &Lanes) {
  PipeMemory Pipe(E, S, Pointer);
  StreamEnd End(E, Pipe);
  Value *Count = S.operand(Role::Count), *Zero = B.getInt32(0);
  Value *IsFirst = E.Item.isFirstOf(Lanes);
  DoWhile Loop(B, "pipe.claim");
  Value *Wanted = Loop.carry(Count), *IsGranted = Loop.carry(B.getFalse());
  Value *Index = Loop.carry(B.getInt64(0)), *Parity = Loop.carry(Zero);

  StreamEnd::View Seen = End.look();
  Value *Room = E.Wave->readFirstLane(Lanes, End.roomIn(Seen));
  Wanted = ifItFits(B, Wanted, Room);
  Share Own = shareOf(E, Lanes, Wanted, Count, S.Known.UniformCount);
  Value *Reach = B.CreateAdd(Own.Offset, widen(Wanted));
  Value *Asks = B.CreateAnd(B.CreateIsNotNull(Wanted),
                            B.CreateICmpULE(Reach, widen(Room)));
  Value *Asking = E.Wave->ballot(Lanes, Asks);
  Value *Last =
      highestBit(B, B.CreateSelect(B.CreateIsNull(Asking), Lanes.Mask, Asking));
  Value *Total = E.Wave->readLane(Lanes, narrow(Reach), Last);
  StreamEnd::Ticket Taken =
      End.ticketIf(B.CreateAnd(IsFirst, B.CreateIsNotNull(Asking)),
                   [&] { return End.takeAll(Seen, Total); });

  auto Shared = [&](Value *V) { return E.Wave->readFirstLane(Lanes, V); };
  Value *Gets = B.CreateAnd(Asks, B.CreateIsNotNull(Shared(Taken.Count)));
  Index =
      B.CreateSelect(Gets, B.CreateAdd(Shared(Taken.Index), Own.Offset), Index);
  Parity = B.CreateSelect(Gets, Shared(Taken.Parity), Parity);
  IsGranted = B.CreateOr(IsGranted, Gets);
  Wanted = B.CreateSelect(Gets, Zero, Wanted);
  Loop.repeatWhile(
      B.CreateIsNotNull(E.Wave->ballot(Lanes, B.CreateIsNotNull(Wanted))),
      {Wanted, IsGranted, Index, Parity});

  emitIf(B,
         B.CreateIsNull(E.Wave->ballot(
             Lanes, B.CreateOr(IsGranted, B.CreateIsNull(Count)))),
         [&] { backOff(); });
  return reservationFor(Pipe, IsGranted, Index, Parity);
}

Value *StreamingProtocol::reserveByOneLane() {
  PipeMemory Pipe(E, S);
  StreamEnd End(E, Pipe);
  Value *Count = S.operand(Role::Count);
  DoWhile Loop(B, "pipe.claim");
  StreamEnd::View Seen = End.look();
  Value *Fits = B.CreateIsNotNull(ifItFits(B, Count, End.roomIn(Seen)));
  StreamEnd::Ticket Taken =
      End.ticketIf(Fits, [&] { return End.takeAll(Seen, Count); });
  Value *IsGranted = B.CreateIsNotNull(Taken.Count);
  Loop.repeatWhile(B.CreateAnd(Fits, B.CreateNot(IsGranted)));
  emitIf(B, B.CreateAnd(B.CreateNot(Fits), B.CreateIsNotNull(Count)),
         [&] { backOff(); });
  return reservationFor(Pipe, IsGranted, Taken.Index, Taken.Parity);
}

/// How many slots this lane commits. Where the lanes' reservations follow each
/// other, as those of one call do, the first commits them all.
Value *StreamingProtocol::mergeCommits(const LaneSet &Lanes,
                                       const StreamEnd::Ticket &Own) {
  Value *Has = B.CreateIsNotNull(Own.Count),
        *Having = E.Wave->ballot(Lanes, Has);
  Value *Leader =
      lowestBit(B, B.CreateSelect(B.CreateIsNull(Having), Lanes.Mask, Having));
  auto OfLeader = [&](Value *V) { return E.Wave->readLane(Lanes, V, Leader); };
  WaveScan Sums = E.Wave->scan(Lanes, Combiner::Add, Own.Count);
  Value *Offset = exclusiveOf(B, Combiner::Add, Sums, Own.Count);

  Value *Follows =
      B.CreateICmpEQ(Own.Position, B.CreateAdd(OfLeader(Own.Position), Offset));
  Follows =
      B.CreateAnd(Follows, B.CreateICmpEQ(Own.Parity, OfLeader(Own.Parity)));
  if (!S.Known.UniformPipe) {
    Value *Pipe = B.CreateFreeze(S.operand(Role::Pipe));
    Follows = B.CreateAnd(Follows, B.CreateICmpEQ(Pipe, OfLeader(Pipe)));
  }
  Value *Strays = E.Wave->ballot(Lanes, B.CreateAnd(Has, B.CreateNot(Follows)));
  Value *Merged = B.CreateSelect(B.CreateAnd(Has, B.CreateIsNull(Offset)),
                                 Sums.Total, B.getInt32(0));
  return B.CreateSelect(B.CreateIsNull(Strays), Merged, Own.Count);
}

void StreamingProtocol::commit(Value *Reservation) {
  PipeMemory Pipe(E, S);
  StreamEnd End(E, Pipe);
  LaneSet Lanes = E.lanesAt(S);
  E.Notes.setForm(S, spansWaves()
                         ? "one commit for the work-group and one barrier"
                         : "one commit for each wave");

  Value *Slot = narrow(Reservation);
  Value *Count =
      B.CreateAnd(narrow(B.CreateLShr(Reservation, CountShift)),
                  maskTrailingOnes<uint32_t>(StreamEnd::MaxOpenBits + 1));
  Value *Holds =
      B.CreateAnd(PipeMemory::isSlot(B, Slot), B.CreateIsNotNull(Count));
  if (S.Among != Scope::WorkItem)
    Holds = B.CreateAnd(Holds, spansWaves() ? E.Item.isFirstInGroup()
                                            : E.Item.isFirstOf(Lanes));
  StreamEnd::Ticket Own = End.ticketIf(Holds, [&] {
    return End.recover(Slot, Count,
                       narrow(B.CreateLShr(Reservation, ParityShift)));
  });
  if (S.Among == Scope::WorkItem)
    Own.Count = mergeCommits(Lanes, Own);

  fence(AtomicOrdering::Release);
  gather(Lanes);
  emitIf(B, B.CreateIsNotNull(Own.Count),
         [&] { End.commit(Own, End.loadWindow()); });
  E.Wave->converge(Lanes);
}

std::unique_ptr<PipeProtocol>
wavelower::createStreamingProtocol(Emitter &E, const Site &S) {
  return std::make_unique<StreamingProtocol>(E, S);
}
