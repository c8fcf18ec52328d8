//===- IdiomsPass.cpp - The pass for HIP and CUDA as they are written -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Passes/IdiomsPass.h"
#include "Analysis/Exemptions.h"
#include "Idioms/Idioms.h"
#include "Target/Shuffler.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace wavelower;

static bool mayHaveIdioms(const Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    return isa<AtomicRMWInst>(I) ||
           (isa<IntrinsicInst>(I) && cast<CallBase>(I).isConvergent());
  });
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
  if (std::unique_ptr<Shuffler> Shuffles = (*Wave)->createShuffler()) {
    Note(unrollShuffleLoops(Context, *Shuffles));
    Note(rewriteShuffles(Context, *Shuffles));
  }
  Note(combineAtomics(Context));
  return Changed;
}

PreservedAnalyses IdiomsPass::run(Module &M, ModuleAnalysisManager &Analyses) {
  if (!Opts.Idioms || languageOf(M) != Language::Offload)
    return PreservedAnalyses::all();
  std::unique_ptr<Platform> Target = Platform::forModule(M);
  if (!Target)
    return PreservedAnalyses::all();

  FunctionAnalysisManager &OfFunctions =
      Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  FunctionSet Exempt = findExemptFunctions(M);
  bool Changed = false;
  for (Function &F : M)
    if (!F.hasOptNone() && !F.hasFnAttribute(Attribute::StrictFP) &&
        !Exempt.contains(&F) && mayHaveIdioms(F))
      Changed |= rewriteIdioms(F, OfFunctions, *Target, Opts);
  if (!Changed)
    return PreservedAnalyses::all();
  Target->avoidBackEndFaults(M);
  return PreservedAnalyses::none();
}

void IdiomsPass::printPipeline(raw_ostream &OS,
                               function_ref<StringRef(StringRef)>) const {
  OS << "wave-lower-idioms<" << printOptions(Opts) << '>';
}
