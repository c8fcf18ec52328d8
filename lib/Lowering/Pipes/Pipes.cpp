//===- Pipes.cpp - Pipe functions -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Algorithms.h"
#include "Lowering/Pipes/PipeClaim.h"
#include "Support/Bits.h"
#include "Support/ControlFlow.h"

using namespace llvm;
using namespace wavelower;

// A reservation is its first slot, an i32 sign-extended to the id's width. No
// slot is -1, so that is the invalid id, as CLK_NULL_RESERVE_ID requires.
static Value *invalidSlot(IRBuilderBase &B) {
  return Constant::getAllOnesValue(B.getInt32Ty());
}

static Value *slotOfReservation(IRBuilderBase &B, Value *Id) {
  if (Id->getType()->isPointerTy())
    Id = B.CreatePtrToInt(Id, B.getInt64Ty());
  return B.CreateTrunc(Id, B.getInt32Ty());
}

static Value *reservationOfSlot(IRBuilderBase &B, Value *Slot) {
  return B.CreateSExt(Slot, B.getInt64Ty());
}

/// The first slot of a reservation. One of no packets is always valid.
static Value *firstSlot(IRBuilderBase &B, PipeMemory &Pipe, Grant G,
                        Value *Count) {
  Value *Refused = B.CreateSExt(B.CreateIsNotNull(Count), B.getInt32Ty());
  return emitIf(
      B, G.IsGranted,
      [&] { return B.CreateTrunc(Pipe.slotOf(G.Index), B.getInt32Ty()); },
      Refused);
}

/// Returns 0, or -1 unless \p HasSlot.
static Value *transferIf(IRBuilderBase &B, PipeMemory &Pipe, const Site &S,
                         Value *HasSlot, function_ref<Value *()> Slot) {
  auto Transfer = [&] {
    Pipe.transfer(S, Slot());
    return B.getInt32(0);
  };
  return emitIf(B, HasSlot, Transfer,
                Constant::getAllOnesValue(B.getInt32Ty()));
}

/// What a work-item's read, write or reservation returns once it has its
/// answer.
static Value *complete(Emitter &E, const Site &S, Grant G) {
  PipeMemory Pipe(E, S.operand(Role::Pipe), S.End);
  if (S.Op == Operation::PipeReserve)
    return reservationOfSlot(E.B,
                             firstSlot(E.B, Pipe, G, S.operand(Role::Count)));
  return transferIf(E.B, Pipe, S, G.IsGranted,
                    [&] { return Pipe.slotOf(G.Index); });
}

static bool isWaitFree(const Emitter &E, const Site &S) {
  return S.Op == Operation::PipeAccess && !E.Facts.mayReserve(S.End);
}

static Value *countOf(IRBuilderBase &B, const Site &S) {
  return S.Op == Operation::PipeAccess ? B.getInt32(1) : S.operand(Role::Count);
}

static bool hasUniformCount(const Site &S) {
  return S.Op == Operation::PipeAccess || S.Known.UniformCount;
}

static Grant claimFromOnePipe(Emitter &E, const Site &S, Value *Pointer,
                              const LaneSet &Lanes) {
  PipeMemory Pipe(E, Pointer, S.End);
  PipeClaim Claim(E, Pipe);
  return isWaitFree(E, S)
             ? Claim.singles(Lanes)
             : Claim.allOrNothing(Lanes, countOf(E.B, S), hasUniformCount(S));
}

/// Takes the wave's pipes in turn. The loop's exit is the same for all lanes:
/// the optimiser may move a claim that is followed by an exit out of the loop,
/// where lanes with different pipes would run it together.
static Grant claimFromEachPipe(Emitter &E, const Site &S,
                               const LaneSet &Lanes) {
  IRBuilderBase &B = E.B;
  Value *Own = B.CreateFreeze(S.operand(Role::Pipe));
  Value *Refused = Grant::refused(B);
  DoWhile Loop(B, "pipe.each");
  Value *Waiting = Loop.carry(Lanes.Mask), *Index = Loop.carry(Refused);
  Value *Current = E.Wave->readLane(Lanes, Own, lowestBit(B, Waiting));
  Value *IsCurrent = B.CreateICmpEQ(Own, Current);
  LaneSet Sharing{E.Wave->ballot(Lanes, IsCurrent), /*IsPrefix=*/false,
                  Lanes.Width};
  Index = emitIf(
      B, IsCurrent,
      [&] {
        Grant G = claimFromOnePipe(E, S, Current, Sharing);
        return B.CreateSelect(G.IsGranted, G.Index, Refused);
      },
      Index);
  Waiting = B.CreateXor(Waiting, Sharing.Mask);
  Loop.repeatWhile(B.CreateIsNotNull(Waiting), {Waiting, Index});

  return Grant::unlessRefused(B, Index);
}

static Grant claimPerWave(Emitter &E, const Site &S) {
  LaneSet Lanes = E.lanesAt(S);
  return S.Known.UniformPipe
             ? claimFromOnePipe(E, S, S.operand(Role::Pipe), Lanes)
             : claimFromEachPipe(E, S, Lanes);
}

/// The slot of a sub-group's or work-group's reservation, in one of its lanes.
static Value *reserveForGroup(Emitter &E, const Site &S) {
  PipeMemory Pipe(E, E.Wave->assumeUniform(S.operand(Role::Pipe)), S.End);
  Value *Count = S.operand(Role::Count);
  return firstSlot(E.B, Pipe, PipeClaim(E, Pipe).allOrNothingByOneLane(Count),
                   Count);
}

static Value *reserveForWave(Emitter &E, const Site &S) {
  IRBuilderBase &B = E.B;
  LaneSet Lanes = E.Item.wholeWave();
  Value *Slot = emitIf(
      B, E.Item.isFirstOf(Lanes), [&] { return reserveForGroup(E, S); },
      invalidSlot(B));
  return reservationOfSlot(B, E.Wave->readFirstLane(Lanes, Slot));
}

namespace {
/// The first work-item goes to the pipe for its whole group.
class GroupClaim : public Exchange {
public:
  using Exchange::Exchange;

  Value *prepare() override {
    Value *Ids = E.Item.localId(0);
    for (unsigned Dim : {1, 2})
      Ids = E.B.CreateOr(Ids, E.Item.localId(Dim));
    return E.B.CreateIsNull(Ids);
  }

  void publish(Value *Slot, Align Alignment) override {
    E.B.CreateAlignedStore(claim(), Slot, Alignment);
  }

  Value *collect(Value *Slot, Align Alignment) override {
    return finish(E.B.CreateAlignedLoad(slotType(), Slot, Alignment));
  }

private:
  virtual Value *claim() = 0;
  virtual Value *finish(Value *Claimed) = 0;
};

class WorkGroupReservation : public GroupClaim {
public:
  using GroupClaim::GroupClaim;
  Type *slotType() const override { return E.B.getInt32Ty(); }

private:
  Value *claim() override { return reserveForGroup(E, S); }
  Value *finish(Value *Slot) override { return reservationOfSlot(E.B, Slot); }
};

/// The work-items' own claims, all of one size, made as one.
class MergedClaim : public GroupClaim {
public:
  using GroupClaim::GroupClaim;
  Type *slotType() const override { return E.B.getInt64Ty(); }

private:
  /// The packets that \p Items work-items ask for, as an i64.
  Value *packetsOf(Value *Items) {
    IRBuilderBase &B = E.B;
    Items = B.CreateZExt(Items, B.getInt64Ty());
    return B.CreateMul(Items, B.CreateZExt(countOf(B, S), B.getInt64Ty()));
  }

  Value *claim() override {
    IRBuilderBase &B = E.B;
    PipeMemory Pipe(E, S.operand(Role::Pipe), S.End);
    PipeClaim Claim(E, Pipe);
    if (isWaitFree(E, S))
      return Claim.singlesByOneLane(E.Item.groupItems());
    Value *Total = packetsOf(E.Item.groupItems());
    Value *Narrow = B.CreateTrunc(Total, B.getInt32Ty());
    return Claim
        .allOrNothingByOneLane(
            B.CreateSelect(B.CreateICmpULE(Total, B.getInt64(UINT32_MAX)),
                           Narrow, B.getInt32(0)))
        .Index;
  }

  Value *finish(Value *Start) override {
    IRBuilderBase &B = E.B;
    Value *Index = B.CreateAdd(Start, packetsOf(E.Item.linearId()));
    if (isWaitFree(E, S))
      return complete(
          E, S,
          {B.CreateICmpULT(Index,
                           PipeMemory(E, S.operand(Role::Pipe), S.End).limit()),
           Index});
    // Where the whole group does not fit, some of its work-items still may.
    Value *Refused = Grant::refused(B);
    Index = emitIf(
        B, B.CreateICmpEQ(Start, Refused),
        [&] { return claimPerWave(E, S).Index; }, Index);
    return complete(E, S, Grant::unlessRefused(B, Index));
  }
};
} // namespace

std::unique_ptr<Exchange> wavelower::createPipeExchange(Emitter &E,
                                                        const Site &S) {
  if ((S.Op != Operation::PipeAccess && S.Op != Operation::PipeReserve) ||
      S.Among == Scope::SubGroup || E.Item.isOneWave())
    return nullptr;
  if (S.Among == Scope::WorkGroup) {
    E.Notes.setForm(S, "one claim for the work-group and one barrier");
    return std::make_unique<WorkGroupReservation>(E, S);
  }
  bool CanMerge =
      S.Known.ReachedByAll && S.Known.UniformPipe && hasUniformCount(S);
  if (CanMerge && E.Opts.GroupClaim) {
    E.Notes.setForm(S, "one claim for the work-group and one barrier");
    return std::make_unique<MergedClaim>(E, S);
  }
  if (CanMerge)
    E.Notes.addHint(
        S, "the group-claim option would claim once for the work-group");
  else if (E.Opts.GroupClaim)
    E.Notes.addHint(S, "a claim for the work-group needs all its work-items to "
                       "provably reach the call with one pipe and one count");
  return nullptr;
}

static Value *lowerClaim(Emitter &E, const Site &S) {
  if (S.Among != Scope::WorkItem) {
    E.Notes.setForm(S, "one claim for the wave");
    return reserveForWave(E, S);
  }
  E.Notes.setForm(S, isWaitFree(E, S)
                         ? "one wait-free claim for each wave"
                         : "one all-or-nothing claim for each wave");
  if (!S.Known.UniformPipe)
    E.Notes.addHint(S, "the pipe is not provably the same in all lanes, so the "
                       "claim loops over pipes");
  if (S.Op == Operation::PipeAccess && !isWaitFree(E, S))
    E.Notes.addHint(
        S,
        "it would be wait-free if no reservation could run in the same kernel");
  return complete(E, S, claimPerWave(E, S));
}

static Value *accessReserved(Emitter &E, const Site &S) {
  IRBuilderBase &B = E.B;
  E.Notes.setForm(S, "a copy of the packet");
  PipeMemory Pipe(E, S.operand(Role::Pipe), S.End);
  Value *First = slotOfReservation(B, S.operand(Role::Reservation));
  return transferIf(B, Pipe, S, B.CreateICmpNE(First, invalidSlot(B)), [&] {
    return Pipe.advance(First, S.operand(Role::Index));
  });
}

Value *wavelower::lowerPipe(Emitter &E, const Site &S) {
  IRBuilderBase &B = E.B;
  switch (narrowTo<OperationKind::Pipe>(S.Op)) {
  case PipeOp::PipeAccess:
  case PipeOp::PipeReserve:
    return lowerClaim(E, S);
  case PipeOp::PipeReservedAccess:
    return accessReserved(E, S);
  case PipeOp::PipeCommit:
    E.Notes.setForm(S, "nothing");
    return nullptr;
  case PipeOp::PipeCount:
    return PipeMemory(E, S.operand(Role::Pipe), S.End).packetCount();
  case PipeOp::PipeCapacity:
    return PipeMemory(E, S.operand(Role::Pipe), S.End).capacity();
  case PipeOp::IsValidReservation:
    return B.CreateICmpNE(slotOfReservation(B, S.operand(Role::Reservation)),
                          invalidSlot(B));
  }
  llvm_unreachable("unknown operation");
}
