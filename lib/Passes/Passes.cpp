//===- Passes.cpp - The passes that drive the lowering --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/LaneMasks.h"
#include "Lowering/ModuleLowering.h"
#include "Lowering/Pipes/SharedClaims.h"
#include "Passes/Adoption.h"
#include "Passes/EarlyPasses.h"
#include "Passes/GroupSize.h"
#include "Passes/LibraryCalls.h"
#include "Passes/Linkage.h"
#include "Passes/SubGroupSizes.h"
#include "SPIRV/BuiltInVariables.h"
#include "Support/SubGroupSize.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace wavelower;

/// Returns the functions whose calls were lowered, or nothing if the module is
/// unchanged.
static std::optional<FunctionSet> lowerModule(Module &M, Platform &Target,
                                              const Options &Opts, Stage When) {
  // HIP and CUDA have a complete ABI, and link device code in their own ways.
  bool IsOpenCL = languageOf(M) == Language::OpenCL;
  bool HadVariables = IsOpenCL && rewriteBuiltInVariables(M, Opts);
  BuiltinFunctions Builtins(M, Opts);
  bool HadGaps = IsOpenCL && Target.completeABI(M, !Builtins.empty());
  adoptBuiltins(Builtins);
  bool HadSizes = IsOpenCL && settleSubGroupSizes(M, Target, Opts);
  if (Builtins.empty() && !HadGaps && !HadVariables && !HadSizes)
    return std::nullopt;

  if (When == Stage::ContextFree && needsLaneMasks(Builtins, Target))
    inlineMaskedHelpers(Builtins);

  // Only a compiler's pipeline has an early stage, and ends in an object file.
  if (IsOpenCL)
    internalizeLocalMemoryUsers(M, Builtins, Target, Opts,
                                /*AlsoUncalled=*/When == Stage::ContextFree);
  FunctionSet Changed;
  if (When == Stage::Everything && !needsLaneMasks(Builtins, Target))
    Changed = shareClaims(Builtins, Opts);
  Changed.set_union(
      ModuleLowering(Builtins.callers(), Builtins, Target, Opts, When).emit());
  eraseUnusedBuiltins(std::move(Builtins));
  return Changed;
}

/// The functions that call a builtin of wavelower/device.hpp.
static FunctionSet findHeaderUsers(Module &M, const Options &Opts) {
  FunctionSet Users;
  for (const auto &[F, Symbol] : BuiltinFunctions(M, Opts))
    if (!Symbol.meaning().MimicsLibrary)
      addUsers(*F, Users);
  return Users;
}

PreservedAnalyses PreparePass::run(Module &M, ModuleAnalysisManager &) {
  std::unique_ptr<Platform> Target = Platform::forModule(M);
  if (!Target)
    return PreservedAnalyses::all();
  bool Changed = stateGroupSize(M, *Target, Opts);
  if (languageOf(M) == Language::Offload) {
    Changed |= lowerModule(M, *Target, Opts, Stage::ContextFree).has_value();
    Changed |= insertStandIns(M, *Target, Opts);
    return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }
  checkLinkedSubGroups(M);
  for (Function &F : M) {
    rejectCallsToForeignKernel(F, *Target);
    Changed |= protectOwnDefinition(F) || prepareKernelBody(F, *Target, Opts);
  }
  Changed |= lowerModule(M, *Target, Opts, Stage::ContextFree).has_value();
  for (Function &F : M)
    Changed |= Target->isKernel(F) && Target->avoidOptimizerFaults(F);
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

PreservedAnalyses KernelQueriesPass::run(Function &F,
                                         FunctionAnalysisManager &) {
  // This runs on every function of every target, and few of them are kernels.
  if (F.getCallingConv() == CallingConv::C ||
      languageOf(*F.getParent()) != Language::OpenCL)
    return PreservedAnalyses::all();
  BuiltinFunctions Builtins(F, Opts);
  std::unique_ptr<Platform> Target =
      Builtins.empty() ? nullptr : Platform::forModule(*F.getParent());
  if (!Target || !Target->isEntryPoint(F))
    return PreservedAnalyses::all();
  FunctionSet Kernel;
  Kernel.insert(&F);
  if (ModuleLowering(Kernel, Builtins, *Target, Opts, Stage::KernelQueries)
          .emit()
          .empty())
    return PreservedAnalyses::all();
  Target->avoidOptimizerFaults(F);
  return PreservedAnalyses::none();
}

PreservedAnalyses WaveLowerPass::run(Module &M,
                                     ModuleAnalysisManager &Analyses) {
  std::unique_ptr<Platform> Target = Platform::forModule(M);
  if (!Target)
    return PreservedAnalyses::all();
  bool IsOffload = languageOf(M) == Language::Offload;
  bool WasPrepared = stateGroupSize(M, *Target, Opts);
  WasPrepared |= IsOffload && settleStandIns(M, *Target, Opts);
  FunctionSet HeaderUsers =
      IsOffload ? findHeaderUsers(M, Opts) : FunctionSet();
  std::optional<FunctionSet> Changed =
      lowerModule(M, *Target, Opts, Stage::Everything);
  // HIP that was not written for us keeps its own code as it is.
  if (IsOffload && HeaderUsers.empty())
    return Changed || WasPrepared ? PreservedAnalyses::none()
                                  : PreservedAnalyses::all();
  if (IsOffload && Changed)
    Changed->remove_if([&](Function *F) { return !HeaderUsers.contains(F); });
  if (Changed && !CleanUp.isEmpty()) {
    Analyses.invalidate(M, PreservedAnalyses::none());
    FunctionAnalysisManager &PerFunction =
        Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
    for (Function *F : *Changed)
      CleanUp.run(*F, PerFunction);
  }
  return Target->avoidBackEndFaults(M) || Changed || WasPrepared
             ? PreservedAnalyses::none()
             : PreservedAnalyses::all();
}

void PreparePass::printPipeline(raw_ostream &OS,
                                function_ref<StringRef(StringRef)>) const {
  OS << "wave-lower-prepare<" << printOptions(Opts) << '>';
}

void KernelQueriesPass::printPipeline(
    raw_ostream &OS, function_ref<StringRef(StringRef)>) const {
  OS << "wave-lower-queries<" << printOptions(Opts) << '>';
}

void WaveLowerPass::printPipeline(
    raw_ostream &OS, function_ref<StringRef(StringRef)> NameOf) const {
  OS << "wave-lower<" << printOptions(Opts) << '>';
  if (CleanUp.isEmpty())
    return;
  OS << '(';
  CleanUp.printPipeline(OS, NameOf);
  OS << ')';
}
