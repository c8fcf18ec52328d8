//===- ModuleLowering.cpp - Lowers the calls of a module ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/ModuleLowering.h"
#include "Lowering/Diagnostics.h"
#include "llvm/IR/Module.h"
#include <deque>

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
    for (const Batch &Exchanges : Each.scratchUses().Batches) {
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

FunctionSet wavelower::lowerCalls(const FunctionSet &Functions,
                                  const BuiltinFunctions &Builtins,
                                  Platform &Target, const Options &Opts,
                                  Stage When) {
  DenseMap<Function *, KernelFacts> Facts;
  if (When == Stage::Everything)
    Facts = deriveKernelFacts(Functions, Builtins, Target);
  else if (When == Stage::KernelQueries)
    for (Function *Kernel : Functions)
      Facts[Kernel].Shape = Target.groupShapeOf(*Kernel);

  std::deque<FunctionLowering> Lowered;
  ScratchUsers Users;
  for (Function *F : Functions) {
    if (Lowered.emplace_back(*F, Target, Facts.lookup(F), Opts)
            .plan(Builtins, When))
      Users[F] = &Lowered.back().scratchUses();
    else
      Lowered.pop_back();
  }
  planScratch(Users, Builtins, Target);
  for (FunctionLowering &Each : Lowered)
    Each.emit();
  updateAttributes(Lowered);
  checkLocalMemory(Lowered, Target);

  auto Changed = make_first_range(Users);
  return {Changed.begin(), Changed.end()};
}
