//===- DefaultProtocol.cpp - Pipes whose ends take turns ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Pipes/PipeClaim.h"
#include "Lowering/Pipes/PipeProtocol.h"
#include "Lowering/Pipes/WaveShare.h"
#include "Support/ControlFlow.h"

using namespace llvm;
using namespace wavelower;

/// The first slot of a reservation. One of no packets is always valid.
static Value *firstSlot(IRBuilderBase &B, PipeMemory &Pipe, Grant G,
                        Value *Count) {
  Value *Refused = B.CreateSExt(B.CreateIsNotNull(Count), B.getInt32Ty());
  return emitIf(
      B, G.IsGranted,
      [&] { return B.CreateTrunc(Pipe.slotOf(G.Index), B.getInt32Ty()); },
      Refused);
}

/// What a work-item's read, write or reservation returns once it has its
/// answer.
static Value *complete(Emitter &E, const Site &S, Grant G) {
  PipeMemory Pipe(E, S);
  if (S.Op == Operation::PipeReserve)
    return firstSlot(E.B, Pipe, G, S.operand(Role::Count));
  return Pipe.transferIf(S, G.IsGranted, [&] { return Pipe.slotOf(G.Index); });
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

static Grant claimPerWave(Emitter &E, const Site &S) {
  IRBuilderBase &B = E.B;
  auto FromOnePipe = [&](Value *Pointer, const LaneSet &Lanes) {
    PipeMemory Pipe(E, S, Pointer);
    PipeClaim Claim(E, Pipe);
    if (!isWaitFree(E, S))
      return Claim.allOrNothing(Lanes, countOf(B, S), hasUniformCount(S));
    return E.Facts.MayPoll ? Claim.singlesWhilePolling(Lanes)
                           : Claim.singles(Lanes);
  };
  if (S.Known.UniformPipe)
    return FromOnePipe(S.operand(Role::Pipe), E.lanesAt(S));

  auto AsIndex = [&](Value *Pointer, const LaneSet &Lanes) {
    Grant G = FromOnePipe(Pointer, Lanes);
    return B.CreateSelect(G.IsGranted, G.Index, Grant::refused(B));
  };
  return Grant::unlessRefused(B, forEachPipe(E, S, Grant::refused(B), AsIndex));
}

namespace {
/// The work-items' own claims, all of one size, made as one.
class MergedClaim : public GroupClaim {
public:
  using GroupClaim::GroupClaim;
  /// The first index, and for a claim that polls also the limit that it saw.
  Type *slotType() const override {
    Type *Index = E.B.getInt64Ty();
    return polls() ? FixedVectorType::get(Index, 2) : Index;
  }

private:
  bool polls() const { return isWaitFree(E, S) && E.Facts.MayPoll; }

  /// The packets that \p Items work-items ask for, as an i64.
  Value *packetsOf(Value *Items) {
    IRBuilderBase &B = E.B;
    Items = B.CreateZExt(Items, B.getInt64Ty());
    return B.CreateMul(Items, B.CreateZExt(countOf(B, S), B.getInt64Ty()));
  }

  Value *claim() override {
    IRBuilderBase &B = E.B;
    PipeMemory Pipe(E, S);
    PipeClaim Claim(E, Pipe);
    if (polls()) {
      auto [Start, Limit] =
          Claim.singlesByOneLaneWhilePolling(E.Item.groupItems());
      return B.CreateInsertElement(B.CreateVectorSplat(2, Start), Limit, 1);
    }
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

  Value *finish(Value *Claimed) override {
    IRBuilderBase &B = E.B;
    Value *Start =
        polls() ? B.CreateExtractElement(Claimed, uint64_t(0)) : Claimed;
    Value *Index = B.CreateAdd(Start, packetsOf(E.Item.linearId()));
    if (isWaitFree(E, S)) {
      Value *Limit = polls() ? B.CreateExtractElement(Claimed, 1)
                             : PipeMemory(E, S).limit();
      return complete(E, S, {B.CreateICmpULT(Index, Limit), Index});
    }
    // Where the whole group does not fit, some of its work-items still may.
    Index = emitIf(
        B, B.CreateICmpEQ(Start, Grant::refused(B)),
        [&] { return claimPerWave(E, S).Index; }, Index);
    Value *Result = complete(E, S, Grant::unlessRefused(B, Index));
    return B.CreateSExt(Result, S.Op == Operation::PipeReserve
                                    ? B.getInt64Ty()
                                    : B.getInt32Ty());
  }
};

class DefaultProtocol : public PipeProtocol {
public:
  using PipeProtocol::PipeProtocol;

  Value *access() override {
    if (!isWaitFree(E, S))
      E.Notes.addHint(S, "it would be wait-free if no reservation could run in "
                         "the same kernel");
    return claim();
  }

  IntegerType *reservationType() const override { return B.getInt32Ty(); }
  Value *reserve() override { return claim(); }

  Value *reserveByOneLane() override {
    PipeMemory Pipe(E, S, E.Wave->assumeUniform(S.operand(Role::Pipe)));
    Value *Count = S.operand(Role::Count);
    return firstSlot(B, Pipe, PipeClaim(E, Pipe).allOrNothingByOneLane(Count),
                     Count);
  }

  void commit(Value *) override { E.Notes.setForm(S, "nothing"); }

  std::unique_ptr<Exchange> mergeClaims() override {
    bool CanMerge =
        S.Known.ReachedByAll && S.Known.UniformPipe && hasUniformCount(S);
    if (CanMerge && E.Opts.GroupClaim)
      return std::make_unique<MergedClaim>(E, S);
    if (CanMerge)
      E.Notes.addHint(
          S, "the group-claim option would claim once for the work-group");
    else if (E.Opts.GroupClaim)
      E.Notes.addHint(S,
                      "a claim for the work-group needs all its work-items to "
                      "provably reach the call with one pipe and one count");
    return nullptr;
  }

private:
  Value *claim() {
    E.Notes.setForm(S, isWaitFree(E, S)
                           ? "one wait-free claim for each wave"
                           : "one all-or-nothing claim for each wave");
    return complete(E, S, claimPerWave(E, S));
  }
};
} // namespace

std::unique_ptr<PipeProtocol> wavelower::createDefaultProtocol(Emitter &E,
                                                               const Site &S) {
  return std::make_unique<DefaultProtocol>(E, S);
}
