//===- ModuleLowering.cpp - Lowers the calls of a module ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/ModuleLowering.h"
#include "Analysis/LocalMemory.h"
#include "Lowering/LaneMasks.h"
#include "Support/Diagnostics.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace wavelower;

/// Attributes that were inferred before the lowering may no longer hold.
static void updateAttributes(const std::deque<FunctionLowering> &Lowered) {
  FunctionSet Convergent;
  MapVector<StringRef, FunctionSet> Contradicted;
  for (const FunctionLowering &Each : Lowered) {
    if (Each.callerEffects().IsConvergent)
      Convergent.insert(&Each.function());
    for (StringRef Name : Each.callerEffects().FalseAttributes)
      Contradicted[Name].insert(&Each.function());
  }

  addCallers(Convergent);
  for (Function *F : Convergent)
    F->setConvergent();
  for (auto &[Name, Functions] : Contradicted) {
    addCallers(Functions);
    for (Function *F : Functions) {
      F->removeFnAttr(Name);
      for (CallBase *Call : callsTo(*F))
        Call->removeFnAttr(Name);
    }
  }
}

/// Rejects a kernel that fits in local memory only without our scratch.
static void checkLocalMemory(std::deque<FunctionLowering> &Lowered,
                             const Platform &Target) {
  DenseSet<const GlobalVariable *> Scratch;
  uint64_t Limit = 0;
  for (FunctionLowering &Each : Lowered)
    for (const Batch &Exchanges : Each.batches()) {
      Scratch.insert(Exchanges.Scratch);
      Limit = Each.wave()->localMemoryBytes();
    }
  if (Scratch.empty())
    return;

  Module &M = *Lowered.front().function().getParent();
  auto Count = [&](bool OfScratch) {
    return countLocalBytes(M, Target, [&](const GlobalVariable &V) {
      return Scratch.contains(&V) == OfScratch
                 ? M.getDataLayout()
                       .getTypeAllocSize(V.getValueType())
                       .getFixedValue()
                 : 0;
    });
  };
  MapVector<Function *, uint64_t> OwnBytes = Count(/*OfScratch=*/false);
  for (auto [F, OfScratch] : Count(/*OfScratch=*/true)) {
    uint64_t Own = OwnBytes.lookup(F);
    if (Target.isKernel(*F) && Own <= Limit && Own + OfScratch > Limit)
      reportError(*F, {},
                  "work-group functions need " + Twine(OfScratch) +
                      " bytes of local memory, which takes the kernel to " +
                      Twine(Own + OfScratch) + "; the limit is " +
                      Twine(Limit));
  }
}

static void addScratchEvents(FunctionLowering &Lowering,
                             ScratchEvents &Events) {
  for (const Batch &Each : Lowering.batches())
    Events.Exchanges.push_back(Each.firstCall());
  for (const Site &S : Lowering.sites())
    if (S.Op == Operation::Barrier && S.Among == Scope::WorkGroup &&
        S.Sync.Spaces.Local)
      Events.Barriers.insert(S.Call);
}

ModuleLowering::ModuleLowering(const FunctionSet &Functions,
                               const BuiltinFunctions &Builtins,
                               Platform &Target, const Options &Opts,
                               Stage When)
    : Target(Target) {
  DenseMap<Function *, KernelFacts> Facts;
  if (When == Stage::Everything)
    Facts = deriveKernelFacts(Functions, Builtins, Target);
  else if (When == Stage::KernelQueries)
    for (Function *Kernel : Functions)
      Facts[Kernel].Shape = Target.groupShapeOf(*Kernel);

  bool NeedsMasks =
      When == Stage::Everything && needsLaneMasks(Builtins, Target);
  ScratchEvents Events;
  for (Function *F : Functions) {
    FunctionLowering &Next =
        Lowered.emplace_back(*F, Target, Facts.lookup(F), Opts);
    if (!Next.collectCalls(Builtins, When)) {
      Lowered.pop_back();
      continue;
    }
    Next.lowerQueries();
    Next.checkRetries(Builtins);
    Next.analyze();
    if (NeedsMasks)
      Next.emitLaneMasks();
    Next.formBatches();
    Batches[F] = Next.batches();
    addScratchEvents(Next, Events);
  }
  Scratch = planScratch(Events, Builtins, Target);
}

FunctionSet ModuleLowering::emit() && {
  allocateScratch(Scratch, Batches, Target);
  FunctionSet Changed;
  for (FunctionLowering &Each : Lowered) {
    Each.emit();
    Changed.insert(&Each.function());
  }
  updateAttributes(Lowered);
  checkLocalMemory(Lowered, Target);
  return Changed;
}

void ModuleLowering::printCallFacts(raw_ostream &OS) const {
  for (const FunctionLowering &Each : Lowered) {
    OS << Each.function().getName() << ":\n";
    for (const Site &S : Each.sites()) {
      OS << "  " << S.Name << ':';
      S.Known.print(OS);
      OS << '\n';
    }
  }
}

void ModuleLowering::printScratchPlan(raw_ostream &OS) const {
  printScratch(OS, Scratch, Batches);
}
