//===- Pipes.cpp - Pipe functions -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Algorithms.h"
#include "Lowering/Pipes/PipeMemory.h"
#include "Lowering/Pipes/PipeProtocol.h"
#include "Support/ControlFlow.h"

using namespace llvm;
using namespace wavelower;

static std::unique_ptr<PipeProtocol> protocolOf(Emitter &E, const Site &S) {
  return S.Mode == PipeMode::Streaming ? createStreamingProtocol(E, S)
                                       : createDefaultProtocol(E, S);
}

/// The invalid id is all ones, as CLK_NULL_RESERVE_ID is.
static Value *idOf(IRBuilderBase &B, Value *Reservation) {
  return B.CreateSExt(Reservation, B.getInt64Ty());
}

static Value *reservationOf(IRBuilderBase &B, const Site &S) {
  Value *Id = S.operand(Role::Reservation);
  return Id->getType()->isPointerTy() ? B.CreatePtrToInt(Id, B.getInt64Ty())
                                      : idOf(B, Id);
}

static Value *firstSlotOf(IRBuilderBase &B, const Site &S) {
  return B.CreateTrunc(reservationOf(B, S), B.getInt32Ty());
}

namespace {
class WorkGroupReservation : public GroupClaim {
public:
  WorkGroupReservation(Emitter &E, const Site &S)
      : GroupClaim(E, S), Protocol(protocolOf(E, S)) {}
  Type *slotType() const override { return Protocol->reservationType(); }
  Value *prepare() override {
    Protocol->gatherGroup();
    return GroupClaim::prepare();
  }

private:
  Value *claim() override { return Protocol->reserveByOneLane(); }
  Value *finish(Value *Reservation) override {
    Protocol->receiveReservation();
    return idOf(E.B, Reservation);
  }

  std::unique_ptr<PipeProtocol> Protocol;
};
} // namespace

std::unique_ptr<Exchange> wavelower::createPipeExchange(Emitter &E,
                                                        const Site &S) {
  if ((S.Op != Operation::PipeAccess && S.Op != Operation::PipeReserve) ||
      S.Among == Scope::SubGroup || E.Item.isOneWave())
    return nullptr;
  std::unique_ptr<Exchange> Steps =
      S.Among == Scope::WorkGroup ? std::make_unique<WorkGroupReservation>(E, S)
                                  : protocolOf(E, S)->mergeClaims();
  if (Steps)
    E.Notes.setForm(S, S.Mode == PipeMode::Streaming
                           ? "one claim for the work-group and two barriers"
                           : "one claim for the work-group and one barrier");
  return Steps;
}

static Value *reserveForWave(Emitter &E, const Site &S,
                             PipeProtocol &Protocol) {
  E.Notes.setForm(S, "one claim for the wave");
  Protocol.gatherGroup();
  LaneSet Lanes = E.Item.wholeWave();
  return E.Wave->readFirstLane(
      Lanes, emitIf(
                 E.B, E.Item.isFirstOf(Lanes),
                 [&] { return Protocol.reserveByOneLane(); },
                 Constant::getAllOnesValue(Protocol.reservationType())));
}

static Value *reserve(Emitter &E, const Site &S) {
  std::unique_ptr<PipeProtocol> Protocol = protocolOf(E, S);
  Value *Reservation = S.Among == Scope::WorkItem
                           ? Protocol->reserve()
                           : reserveForWave(E, S, *Protocol);
  Protocol->receiveReservation();
  return idOf(E.B, Reservation);
}

static Value *accessReserved(Emitter &E, const Site &S) {
  E.Notes.setForm(S, "a copy of the packet");
  PipeMemory Pipe(E, S);
  Value *First = firstSlotOf(E.B, S);
  return Pipe.transferIf(S, PipeMemory::isSlot(E.B, First), [&] {
    return Pipe.advance(First, S.operand(Role::Index));
  });
}

Value *wavelower::lowerPipe(Emitter &E, const Site &S) {
  IRBuilderBase &B = E.B;
  switch (narrowTo<OperationKind::Pipe>(S.Op)) {
  case PipeOp::PipeAccess:
    return protocolOf(E, S)->access();
  case PipeOp::PipeReserve:
    return reserve(E, S);
  case PipeOp::PipeReservedAccess:
    return accessReserved(E, S);
  case PipeOp::PipeCommit:
    protocolOf(E, S)->commit(reservationOf(B, S));
    return nullptr;
  case PipeOp::PipeCount:
    return PipeMemory(E, S).packetCount();
  case PipeOp::PipeCapacity:
    return PipeMemory(E, S).capacity();
  case PipeOp::IsValidReservation:
    return PipeMemory::isSlot(B, firstSlotOf(B, S));
  }
  llvm_unreachable("unknown operation");
}
