//===- ModuleLowering.cpp - Lowers the calls of a module ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/ModuleLowering.h"
#include "Lowering/Diagnostics.h"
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

static void checkLocalMemory(const std::deque<FunctionLowering> &Lowered,
                             const ScratchUsers &Users,
                             const Platform &Target) {
  auto WithWave = find_if(
      Lowered, [](const FunctionLowering &Each) { return Each.wave(); });
  if (WithWave == Lowered.end())
    return;
  uint64_t Limit = WithWave->wave()->localMemoryBytes();
  findScratchOverflows(
      Users, Target, Limit, [&](Function &Kernel, LocalMemoryUse Use) {
        reportError(Kernel, {},
                    "work-group functions need " + Twine(Use.OfScratch) +
                        " bytes of local memory, which takes the kernel to " +
                        Twine(Use.Total) + "; the limit is " + Twine(Limit));
      });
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
  checkLocalMemory(Lowered, Users, Target);

  auto Changed = make_first_range(Users);
  return {Changed.begin(), Changed.end()};
}
