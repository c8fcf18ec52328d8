//===- FunctionLowering.cpp - Lowers the calls of one function ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/FunctionLowering.h"
#include "Lowering/Algorithms.h"
#include "Lowering/Exchange/Unswitch.h"
#include "Lowering/LaneMasks.h"
#include "Lowering/Pipes/EarlyCommits.h"
#include "Lowering/Pipes/Retries.h"
#include "Support/DeadCode.h"
#include "Support/Diagnostics.h"
#include "Support/SubGroupSize.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Debug.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace wavelower;

#define DEBUG_TYPE "wave-lower"

STATISTIC(NumPipes, "Number of pipe calls lowered");
STATISTIC(NumAtomics, "Number of atomic calls lowered");
STATISTIC(NumWorkGroup, "Number of work-group collectives lowered");
STATISTIC(NumSubGroup, "Number of sub-group collectives lowered");
STATISTIC(NumWorkItem, "Number of work-item queries lowered");
STATISTIC(NumFences, "Number of fences, barriers and copies lowered");
STATISTIC(NumAddressSpaces, "Number of address space queries lowered");

static void count(Family Lowered) {
  Statistic *Counts[] = {&NumPipes,        &NumAtomics,  &NumWorkGroup,
                         &NumSubGroup,     &NumWorkItem, &NumFences,
                         &NumAddressSpaces};
  static_assert(std::size(Counts) == std::size(FamilyNames));
  ++*Counts[static_cast<size_t>(Lowered)];
}

FunctionLowering::FunctionLowering(Function &F, Platform &Target,
                                   const KernelFacts &Facts,
                                   const Options &Opts)
    : F(F), Target(Target), Facts(Facts), Opts(Opts),
      B(F.getContext(), TargetFolder(F.getParent()->getDataLayout()),
        IRBuilderCallbackInserter(
            [this](Instruction *I) { Emitted.push_back(I); })),
      Launch(Target.createDispatch(B)),
      Mem(Target.createMemory(B, Opts.Memory)) {}

static bool isDue(const Builtin &Call, Stage When) {
  bool NeedsGroupShape =
      Call.family() == Family::WorkItem || Call.Op == Operation::AsyncCopy;
  if (When != Stage::ContextFree)
    return When == Stage::Everything || (NeedsGroupShape && Call.Settled);
  // An update waits until its address space and its guard are plain to see, and
  // a barrier for the scratch planner, which makes use of it.
  return Call.Settled && !Call.needsWave() && !NeedsGroupShape &&
         Call.Op != Operation::AtomicUpdate && Call.Op != Operation::Barrier;
}

/// A mistake is an error only in a call that every launch makes.
static bool isSureMistake(const Builtin &Call, const Platform &Target) {
  Function &F = *Call.Call->getFunction();
  return !Call.Mistake.empty() && Call.Call->getParent()->isEntryBlock() &&
         (Target.isKernel(F) || isKernelBody(F));
}

/// Whether the target can do what a well-formed call asks.
Error FunctionLowering::checkTarget(const Builtin &Call) {
  auto SpaceOf = [&](Role R) {
    return Target.spaceOf(Call.operand(R)->getType()->getPointerAddressSpace());
  };
  if (Call.use(Role::Pipe) && SpaceOf(Role::Pipe) != Space::Global &&
      SpaceOf(Role::Pipe) != Space::Generic)
    return createStringError("a pipe must be in global memory");
  bool OnlyReads =
      Call.Op == Operation::BlockRead ||
      (Call.family() == Family::Pipes && Call.End == PipeEnd::Write);
  for (Role R : {Role::Pointer, Role::Other})
    if (!OnlyReads && Call.use(R) &&
        Call.operand(R)->getType()->isPointerTy() && !SpaceOf(R))
      return createStringError(
          "its pointer must be global, local, private or generic");
  if (UsesConvergenceTokens &&
      (Call.needsWave() || Call.Op == Operation::Barrier))
    return createStringError("convergence control tokens are not supported");
  if (Call.needsWave() && !Wave)
    return Target.createWave(B, F).moveInto(Wave);
  // An atomic gains from knowing the chip, but is right without.
  if (Call.Op == Operation::AtomicUpdate && !Wave)
    consumeError(Target.createWave(B, F).moveInto(Wave));
  return Error::success();
}

bool FunctionLowering::collectCalls(const BuiltinFunctions &Builtins,
                                    Stage When) {
  // In unreachable code a call can be its own operand.
  bool Changed = When != Stage::KernelQueries && EliminateUnreachableBlocks(F);
  UsesConvergenceTokens =
      any_of(instructions(F), IsaPred<ConvergenceControlInst>);
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallInst>(&I);
    const BuiltinSymbol *Symbol = Call ? Builtins.calledBy(*Call) : nullptr;
    if (!Symbol)
      continue;
    Expected<Builtin> Described =
        Symbol->describe(*Call, Opts, When == Stage::Everything);
    if (Described && isSureMistake(*Described, Target))
      Described = createStringError(Described->Mistake);
    if (Described && !isDue(*Described, When))
      continue;
    if (Described && !Described->Mistake.empty())
      reportWarning(F, Call->getDebugLoc(),
                    Described->Name + ": " + Described->Mistake +
                        "; if this call runs, it gets the strongest meaning");
    Changed = true;
    if (Error Cause =
            Described ? checkTarget(*Described) : Described.takeError())
      rejectCall(*Call, Symbol->name(), toString(std::move(Cause)));
    else
      Sites.push_back({std::move(*Described)});
  }
  E.emplace(createEmitter(Wave.get()));
  if (none_of(Sites, std::mem_fn(&Site::seesSubGroups)))
    return Changed;
  if (unsigned Size = ownSubGroupSize(F); Size && Size < Wave->size()) {
    Part = Wave->split(Size);
    InPart.emplace(createEmitter(Part.get()));
  } else if (When == Stage::Everything && !Facts.HasKnownCallers) {
    noteLoweredFor(F, Wave->size());
  }
  return Changed;
}

Emitter FunctionLowering::createEmitter(WaveEmitter *Lanes) {
  return {B,     Target, *Launch,
          *Mem,  Lanes,  WorkItem(B, Target, *Launch, Lanes, Facts.Shape),
          Facts, Opts,   Remarks(F.getContext())};
}

Emitter &FunctionLowering::emitterFor(const Site &S) {
  return InPart && S.seesSubGroups() ? *InPart : *E;
}

/// An alloca is static only in the entry block, which we may be about to split.
static void hoistStaticAllocas(Function &F) {
  BasicBlock &Entry = F.getEntryBlock();
  BasicBlock::iterator Top = Entry.getFirstNonPHIOrDbgOrAlloca();
  for (Instruction &I : make_early_inc_range(make_range(Top, Entry.end())))
    if (auto *Alloca = dyn_cast<AllocaInst>(&I);
        Alloca && Alloca->isStaticAlloca())
      Alloca->moveBefore(Entry, Top);
}

/// Otherwise GVN joins the copies of a group's id or size with a phi, and after
/// a divergent branch that makes a scalar a vector. What is used late sinks
/// again.
static void hoistQuery(CallBase &Call) {
  BasicBlock &Entry = Call.getFunction()->getEntryBlock();
  if (Call.getParent() != &Entry && !Call.getFunction()->hasOptNone() &&
      all_of(Call.args(), IsaPred<Constant>))
    Call.moveBefore(Entry, Entry.getFirstNonPHIOrDbgOrAlloca());
}

void FunctionLowering::lowerQueries() {
  assert(E && "collectCalls() comes first");
  if (!Sites.empty())
    hoistStaticAllocas(F);
  auto IsQuery = [](const Site &S) { return S.family() == Family::WorkItem; };
  for (const Site &S : make_filter_range(reverse(Sites), IsQuery))
    hoistQuery(*S.Call);
  for (const Site &S : make_filter_range(Sites, IsQuery))
    lower(S);
  erase_if(Sites, IsQuery);
  tidy();
}

void FunctionLowering::checkRetries(const BuiltinFunctions &Builtins) {
  for (const Site *S : findRetries(F, Sites, Builtins)) {
    auto Warn = [&](const Twine &Text) {
      // The kernel has a copy of such a body, and warns for both.
      if (!isKernelBody(F) || !F.use_empty())
        reportWarning(F, S->Call->getDebugLoc(), S->Name + ": " + Text);
    };
    if (S->Mode == PipeMode::Default)
      Warn(Twine("this loop retries a failed call, but packets are only safe "
                 "while the pipe's other end stands still; if both ends run at "
                 "once, use streaming mode (") +
           (Facts.IsOffload ? "wavelower::streaming_pipe"
                            : "-wave-lower-pipes=streaming") +
           ")");
    else if ((S->Among == Scope::WorkItem ||
              (S->Among == Scope::SubGroup && Part)) &&
             !commitWithinLoop(*S, Sites, *E))
      Warn("work-items that get their reservation wait here for those that "
           "retry, "
           "which may be waiting for its commit; commit before the next "
           "barrier or collective");
  }
}

void FunctionLowering::analyze() {
  // Beside convergence tokens only atomics are left, which must stay as they
  // are.
  if (UsesConvergenceTokens || none_of(Sites, [](const Site &S) {
        return S.needsWave() || S.Op == Operation::AtomicUpdate;
      }))
    return;
  SmallVector<const Builtin *> Calls(make_pointer_range(Sites));
  std::vector<CallFacts> Found = analyzeUniformity(F, Calls, Target, Facts);
  for (auto [S, Known] : zip_equal(Sites, Found))
    S.Known = Known;
}

void FunctionLowering::emitLaneMasks() {
  if (Wave)
    trackLaneMasks(F, Sites, *E);
}

void FunctionLowering::formBatches() {
  assert(
      none_of(Sites,
              [](const Site &S) { return S.family() == Family::WorkItem; }) &&
      "lowerQueries() comes first");
  for (const Site &S : Sites) {
    std::unique_ptr<Exchange> Steps;
    if (S.family() == Family::WorkGroup)
      Steps = createGroupExchange(*E, S);
    else if (S.family() == Family::Pipes)
      Steps = createPipeExchange(*E, S);
    if (!Steps)
      continue;
    std::optional<size_t> &Led = Exchanges[&S];
    if (Batches.empty() || !Batches.back().tryToAdd(Steps)) {
      Led = Batches.size();
      Batches.emplace_back(std::move(Steps));
    }
  }
  for (Batch &Each : Batches)
    if (const Site *S = Each.onlySite())
      if (std::unique_ptr<Exchange> Shorter = createLoneExchange(*E, *S))
        Each = Batch(std::move(Shorter));
}

static Value *lowerInPlace(Emitter &E, const Site &S) {
  bool IsInGroup = S.family() == Family::WorkGroup;
  switch (S.kind()) {
  case OperationKind::Pipe:
    return lowerPipe(E, S);
  case OperationKind::Atomic:
    return lowerAtomic(E, S);
  case OperationKind::Fence:
    return lowerFence(E, S);
  case OperationKind::Address:
    return lowerAddressQuery(E, S);
  case OperationKind::Dimension:
  case OperationKind::Query:
    return lowerQuery(E, S);
  case OperationKind::Fold:
    return IsInGroup ? lowerGroupFold(E, S) : lowerWaveFold(E, S);
  case OperationKind::Move:
    return IsInGroup ? lowerGroupBroadcast(E, S) : lowerWaveMove(E, S);
  case OperationKind::Wave:
    return lowerWaveOperation(E, S);
  case OperationKind::Ballot:
    return lowerBallotQuery(E, S);
  case OperationKind::Mask:
    return lowerLaneMask(E, S);
  }
  llvm_unreachable("unknown kind of operation");
}

void FunctionLowering::lower(const Site &S) {
  B.SetInsertPoint(S.Call);
  if (Value *InWave = E->LaneMasks.lookup(S.Call); InWave && InPart)
    InPart->LaneMasks[S.Call] = Part->ownPartOf(InWave);
  finish(S, lowerInPlace(emitterFor(S), S));
}

void FunctionLowering::finish(const Site &S, Value *Result) {
  Type *Ty = S.Call->getType();
  if (!S.Call->use_empty()) {
    assert(Result && "the lowering gave no result");
    if (Result->getType() != Ty)
      Result = Ty->isPointerTy() ? B.CreateIntToPtr(Result, Ty)
                                 : B.CreateZExt(Result, Ty);
    if (S.Known.IsInDivergentLoop)
      Result = Wave->keepInEachLane(Result);
    S.Call->replaceAllUsesWith(Result);
  }
  LLVM_DEBUG(dbgs() << "wave-lower: lowered" << *S.Call << '\n');
  count(S.family());
  emitterFor(S).Notes.emit(S);
  S.Call->eraseFromParent();
}

void FunctionLowering::emit() {
  if (!Batches.empty() && mayTestGroups(*E, F)) {
    DenseSet<const BasicBlock *> InLongLoops = findLongLoops(F);
    for (Batch &Each : Batches)
      Each.IsInLongLoop = InLongLoops.contains(Each.firstCall()->getParent());
  }
  // Backwards, so that splitting a block moves each instruction only once.
  for (const Site &S : reverse(Sites)) {
    auto Found = Exchanges.find(&S);
    if (Found == Exchanges.end()) {
      lower(S);
    } else if (Found->second) {
      B.SetInsertPoint(S.Call);
      Batches[*Found->second].emit(*E, [&](const Site &Member, Value *Result) {
        finish(Member, Result);
      });
    }
  }
  tidy();
  for (Value *Test : E->Item.groupTests())
    if (isa_and_present<Instruction>(Test))
      unswitchLoopsOn(*cast<Instruction>(Test));
}

/// The lowerings are written for the general case. This folds what a particular
/// call makes trivial and drops what it does not use, at any optimisation
/// level.
void FunctionLowering::tidy() {
  SimplifyQuery Query(F.getParent()->getDataLayout());
  for (Instruction *I : Emitted)
    if (!I->use_empty() && !isa<PHINode>(I))
      if (Value *Simpler = simplifyInstruction(I, Query.getWithoutUndef()))
        I->replaceAllUsesWith(Simpler);

  for (Instruction *I : reverse(Emitted)) {
    if (isUnused(*I)) {
      I->eraseFromParent();
    } else if (auto *Call = dyn_cast<CallInst>(I)) {
      Effects.IsConvergent |= Call->isConvergent();
      if (StringRef Denial = Target.attributeDenying(Call->getIntrinsicID());
          !Denial.empty())
        Effects.FalseAttributes.insert(Denial);
    }
  }
  Emitted.clear();
}
