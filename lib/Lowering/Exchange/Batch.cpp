//===- Batch.cpp - Exchanges that share a barrier -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Exchange/Batch.h"
#include "Support/ControlFlow.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace wavelower;

#define DEBUG_TYPE "wave-lower"

STATISTIC(NumBatches, "Number of batches of exchanges through local memory");
STATISTIC(NumLeadingBarriers, "Number of batches that need an extra barrier");

/// One aligned slot short of a bank, so that two stay under 1 KiB.
constexpr uint64_t MaxBatchBytes = MaxBankBytes - 16;
/// All members' results are live at once, so more would cost registers.
constexpr size_t MaxMembers = 8;
/// How far apart two calls may be and still count as adjacent.
constexpr size_t MaxDistance = 128;

static uint64_t bytesOf(const Exchange &X) {
  return X.site().Call->getModule()->getDataLayout().getTypeAllocSize(
      X.slotType());
}

/// As much as the widest load from local memory can use.
static Align alignmentOf(const Exchange &X) {
  return Align(std::min<uint64_t>(PowerOf2Ceil(bytesOf(X)), 16));
}

bool wavelower::mayTestGroups(const Emitter &E, const Function &F) {
  return E.Facts.IsOffload && E.Item.canNarrow() && !F.hasOptNone() &&
         !F.hasOptSize();
}

void Batch::append(std::unique_ptr<Exchange> Next) {
  Align Needed = alignmentOf(*Next);
  uint64_t Offset = alignTo(Bytes, Needed);
  Bytes = Offset + bytesOf(*Next);
  Alignment = std::max(Alignment, Needed);
  Members.push_back({std::move(Next), Offset, Needed});
}

bool Batch::hoistOperandsOf(CallBase &Call) {
  // What lies between the first call and this one, and whether it could move.
  MapVector<Instruction *, bool> Between;
  bool MemoryChanged = false;
  for (Instruction &I :
       make_range(firstCall()->getIterator(), Call.getIterator())) {
    if (I.isDebugOrPseudoInst() || I.isLifetimeStartOrEnd())
      continue;
    bool IsMember = any_of(
        Members, [&](const Member &M) { return M.Steps->site().Call == &I; });
    auto *Other = dyn_cast<CallBase>(&I);
    bool IsOpaque = I.isAtomic() || I.isVolatile() ||
                    (Other && (!isa<IntrinsicInst>(I) || !I.willReturn()));
    if (Between.size() == MaxDistance || (IsOpaque && !IsMember))
      return false;
    MemoryChanged |= !IsMember && I.mayWriteToMemory();
    auto *Load = dyn_cast<LoadInst>(&I);
    bool CanMove =
        Load ? !MemoryChanged ||
                   Load->hasMetadata(LLVMContext::MD_invariant_load)
             : !IsMember && !I.mayReadOrWriteMemory() && !isa<AllocaInst>(I);
    Between.insert({&I, CanMove});
  }

  SmallPtrSet<Value *, 16> Needed(Call.arg_begin(), Call.arg_end());
  for (auto [I, CanMove] : reverse(Between))
    if (Needed.contains(I)) {
      if (!CanMove)
        return false;
      Needed.insert(I->op_begin(), I->op_end());
    }
  for (Instruction *I : make_first_range(Between))
    if (Needed.contains(I))
      I->moveBefore(*firstCall()->getParent(), firstCall()->getIterator());
  return true;
}

bool Batch::tryToAdd(std::unique_ptr<Exchange> &Next) {
  // A claim on a pipe and a library's barrier have side effects, so they stay
  // where they are.
  auto MayShare = [](const Exchange &X) {
    return X.site().family() == Family::WorkGroup && !X.site().MimicsLibrary;
  };
  CallBase &Call = *Next->site().Call;
  if (!MayShare(*Next) || !MayShare(*Members.front().Steps) ||
      Next->relays() != Members.front().Steps->relays() ||
      Members.size() == MaxMembers ||
      alignTo(Bytes, alignmentOf(*Next)) + bytesOf(*Next) > MaxBatchBytes ||
      Call.getParent() != firstCall()->getParent() || !hoistOperandsOf(Call))
    return false;
  append(std::move(Next));
  return true;
}

void Batch::print(raw_ostream &OS) const {
  interleave(
      Members, OS, [&](const Member &M) { OS << M.Steps->site().Name; }, " + ");
  OS << ", " << Bytes << " bytes";
}

SmallVector<Value *> Batch::emitSteps(Emitter &E) {
  IRBuilderBase &B = E.B;
  auto Barrier = [&](bool AlsoGlobal = false) {
    E.Mem.barrier(Scope::WorkGroup, {/*Local=*/true, AlsoGlobal});
  };
  auto Locate = [&](const Member &M) {
    B.SetCurrentDebugLocation(M.Steps->site().Call->getDebugLoc());
  };
  Value *Base = B.CreateInBoundsPtrAdd(Scratch, ScratchOffset);
  auto SlotOf = [&](const Member &M) {
    return B.CreateConstInBoundsGEP1_32(B.getInt8Ty(), Base, M.Offset);
  };

  SmallVector<Value *, MaxMembers> Publishes;
  for (Member &M : Members) {
    Locate(M);
    Publishes.push_back(M.Steps->prepare());
  }
  if (NeedsLeadingBarrier)
    Barrier();
  for (auto [M, Condition] : zip_equal(Members, Publishes)) {
    Locate(M);
    emitIf(B, Condition,
           [&, &M = M] { M.Steps->publish(SlotOf(M), M.Alignment); });
  }
  const Exchange &First = *Members.front().Steps;
  if (First.relays()) {
    Barrier();
    for (Member &M : Members) {
      Locate(M);
      M.Steps->relay(SlotOf(M), M.Alignment);
    }
  }
  Barrier(First.site().Sync.Spaces.Global);

  SmallVector<Value *> Results;
  for (Member &M : Members) {
    Locate(M);
    Results.push_back(M.Steps->collect(SlotOf(M), M.Alignment));
  }
  return Results;
}

/// The whole group takes one branch, so each may have its own barriers.
SmallVector<Value *> Batch::emitForGroups(Emitter &E,
                                          ArrayRef<LikelyGroup> Likely) {
  SmallVector<Value *> Fitted, Results;
  if (Likely.empty()) {
    E.Item.inBranch(std::nullopt, [&] { Results = emitSteps(E); });
    return Results;
  }
  IRBuilderBase &B = E.B;
  Instruction *Next = &*B.GetInsertPoint(), *Then, *Else;
  SplitBlockAndInsertIfThenElse(
      E.Item.isIn(Likely.front()), Next->getIterator(), &Then, &Else,
      MDBuilder(B.getContext()).createBranchWeights(3, 1));
  B.SetInsertPoint(Then);
  E.Item.inBranch(Likely.front(), [&] { Fitted = emitSteps(E); });
  B.SetInsertPoint(Else);
  Results = emitForGroups(E, Likely.drop_front());

  B.SetInsertPoint(Next);
  for (auto [Result, IfFitted] : zip_equal(Results, Fitted)) {
    PHINode *Merged = B.CreatePHI(Result->getType(), 2);
    Merged->addIncoming(IfFitted, Then->getParent());
    Merged->addIncoming(Result, Else->getParent());
    Result = Merged;
  }
  return Results;
}

void Batch::emit(Emitter &E, function_ref<void(const Site &, Value *)> Finish) {
  assert(Scratch && ScratchOffset && "the batch has no place yet");
  ++NumBatches;
  NumLeadingBarriers += NeedsLeadingBarrier;
  SmallVector<LikelyGroup> Likely;
  if (mayTestGroups(E, *firstCall()->getFunction()))
    for (const Member &M : Members)
      if (Likely.empty())
        Likely = M.Steps->likelyGroups(IsInLongLoop);
  SmallVector<Value *> Results =
      Likely.empty() ? emitSteps(E) : emitForGroups(E, Likely);

  // Backwards, because the builder stands before the first call.
  for (auto [M, Result] : zip_equal(reverse(Members), reverse(Results))) {
    const Site &S = M.Steps->site();
    if (&M != &Members.front())
      E.Notes.setForm(
          S, "part of an adjacent collective's exchange, with no barrier of "
             "its own");
    else if (NeedsLeadingBarrier)
      E.Notes.addHint(
          S, "it has an extra barrier, as an exchange in another function may "
             "come just before it; inlining would remove that");
    Finish(S, Result);
  }
}
