//===- IdiomsPass.cpp - The pass for code as people write it --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Passes/IdiomsPass.h"
#include "Analysis/Exemptions.h"
#include "Idioms/Idioms.h"
#include "Passes/GroupSize.h"
#include "Target/Shuffler.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace wavelower;

static bool mayHaveIdioms(const Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    return isa<AtomicRMWInst, AtomicCmpXchgInst>(I) ||
           (isa<IntrinsicInst>(I) && cast<CallBase>(I).isConvergent());
  });
}

/// Clang 21 exports a copy of each kernel for other files, which seldom call
/// it. Rewriting it would double the work, and each remark.
static bool isSpareCopy(Function &F) {
  return isKernelBody(F) && callsTo(F).empty();
}

static SmallVector<AtomicRMWInst *> updatesIn(Function &F) {
  SmallVector<AtomicRMWInst *> Updates;
  for (Instruction &I : instructions(F))
    if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
      Updates.push_back(Update);
  return Updates;
}

static bool rewriteIdioms(Function &F, FunctionAnalysisManager &Analyses,
                          Platform &Target, const Options &Opts) {
  IRBuilder<> B(F.getContext());
  Expected<std::unique_ptr<WaveEmitter>> Wave = Target.createWave(B, F);
  // The code is right as it is, on any chip.
  if (errorToBool(Wave.takeError()))
    return false;

  IdiomContext Context{F, Analyses, B, Target, **Wave, Opts};
  bool Changed = false;
  auto Note = [&](bool HasChanged) {
    if (HasChanged)
      Analyses.invalidate(F, PreservedAnalyses::none());
    Changed |= HasChanged;
  };
  // In OpenCL the lowering has chosen the shuffles and the other updates.
  bool IsOffload = languageOf(*F.getParent()) == Language::Offload;
  if (std::unique_ptr<Shuffler> Shuffles =
          IsOffload ? (*Wave)->createShuffler() : nullptr) {
    Note(unrollShuffleLoops(Context, *Shuffles));
    Note(rewriteShuffles(Context, *Shuffles));
  }
  if (!IsOffload)
    Note(orderGlobalData(Context));
  Note(rewriteNetworks(Context));
  SmallVector<Instruction *> IdleBarriers;
  Note(forwardPublishedValues(Context, IdleBarriers));
  Note(narrowBarriers(Context, IdleBarriers));
  if (IsOffload)
    Note(combineAtomics(Context, updatesIn(F)));
  SmallVector<AtomicRMWInst *> Updates;
  Note(rewriteCompareExchangeLoops(Context, Updates));
  Note(combineAtomics(Context, Updates));
  if (Changed || !IsOffload)
    Note(keepWaitsInLoops(Context));
  return Changed;
}

PreservedAnalyses IdiomsPass::run(Module &M, ModuleAnalysisManager &Analyses) {
  std::unique_ptr<Platform> Target = Platform::forModule(M);
  if (!Target)
    return PreservedAnalyses::all();

  bool HasNewSizes = stateGroupSize(M, *Target, Opts);
  PreservedAnalyses Untouched =
      HasNewSizes ? PreservedAnalyses::none() : PreservedAnalyses::all();
  if (!Opts.Idioms)
    return Untouched;
  Analyses.invalidate(M, Untouched);

  FunctionAnalysisManager &OfFunctions =
      Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  FunctionSet Exempt = findExemptFunctions(M);
  bool Changed = false;
  for (Function &F : M)
    if (!F.hasOptNone() && !F.hasFnAttribute(Attribute::StrictFP) &&
        !Exempt.contains(&F) && !isSpareCopy(F) && mayHaveIdioms(F))
      Changed |= rewriteIdioms(F, OfFunctions, *Target, Opts);
  if (!Changed)
    return Untouched;
  Target->avoidBackEndFaults(M);
  return PreservedAnalyses::none();
}

void IdiomsPass::printPipeline(raw_ostream &OS,
                               function_ref<StringRef(StringRef)>) const {
  OS << "wave-lower-idioms<" << printOptions(Opts) << '>';
}
