//===- Registration.cpp - Where the passes run in LLVM's pipelines --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Builtins/TablePrinter.h"
#include "Lowering/EarlyPasses.h"
#include "SPIRV/Retarget.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/InferAddressSpaces.h"
#include "llvm/Transforms/Scalar/JumpThreading.h"
#include "llvm/Transforms/Scalar/LICM.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"

using namespace llvm;
using namespace wavelower;

/// The function simplification pipeline has finished when wave-lower runs, and
/// nothing after it would promote a packet or merge two calls' common work.
static FunctionPassManager buildCleanUp(OptimizationLevel Level) {
  FunctionPassManager Passes;
  if (Level == OptimizationLevel::O0)
    return Passes;
  Passes.addPass(SROAPass(SROAOptions::ModifyCFG));
  Passes.addPass(InferAddressSpacesPass());
  Passes.addPass(EarlyCSEPass());
  Passes.addPass(InstCombinePass());
  Passes.addPass(JumpThreadingPass());
  Passes.addPass(SimplifyCFGPass());
  Passes.addPass(createFunctionToLoopPassAdaptor(LICMPass(LICMOptions()),
                                                 /*UseMemorySSA=*/true));
  Passes.addPass(EarlyCSEPass(/*UseMemorySSA=*/true));
  return Passes;
}

/// What \p Parse makes of \p Text if that is \p Name or Name<options>.
template <typename T>
static std::optional<T> parseWith(StringRef Text, StringRef Name,
                                  function_ref<Expected<T>(StringRef)> Parse) {
  if (!PassBuilder::checkParametrizedPassName(Text, Name))
    return std::nullopt;
  Expected<T> Parsed = PassBuilder::parsePassParameters(Parse, Text, Name);
  if (Parsed)
    return *Parsed;
  WithColor::error() << toString(Parsed.takeError()) << '\n';
  return std::nullopt;
}

static std::optional<Options> parsePass(StringRef Text, StringRef Name,
                                        Options Defaults) {
  return parseWith<Options>(Text, Name, [&](StringRef Parameters) {
    return parseOptions(Parameters, Defaults);
  });
}

static void registerNames(PassBuilder &PB, Options Defaults) {
  PB.registerPipelineParsingCallback(
      [=](StringRef Text, ModulePassManager &Passes,
          ArrayRef<PassBuilder::PipelineElement>) {
        if (std::optional<Options> Opts =
                parsePass(Text, "wave-lower", Defaults))
          Passes.addPass(WaveLowerPass(*Opts));
        else if (std::optional<Options> Opts =
                     parsePass(Text, "wave-lower-prepare", Defaults))
          Passes.addPass(PreparePass(*Opts));
        else if (auto Retarget = parseWith<RetargetPass>(
                     Text, "wave-lower-retarget", RetargetPass::parse))
          Passes.addPass(std::move(*Retarget));
        else if (Text == "print<wave-lower-builtins>")
          Passes.addPass(TablePrinterPass());
        else
          return false;
        return true;
      });
  PB.registerPipelineParsingCallback(
      [=](StringRef Text, FunctionPassManager &Passes,
          ArrayRef<PassBuilder::PipelineElement>) {
        std::optional<Options> Opts =
            parsePass(Text, "wave-lower-queries", Defaults);
        if (Opts)
          Passes.addPass(KernelQueriesPass(*Opts));
        return Opts.has_value();
      });
  if (PassInstrumentationCallbacks *Callbacks =
          PB.getPassInstrumentationCallbacks()) {
    Callbacks->addClassToPassName(WaveLowerPass::name(), "wave-lower");
    Callbacks->addClassToPassName(PreparePass::name(), "wave-lower-prepare");
    Callbacks->addClassToPassName(RetargetPass::name(), "wave-lower-retarget");
    Callbacks->addClassToPassName(KernelQueriesPass::name(),
                                  "wave-lower-queries");
  }
}

void wavelower::registerWaveLower(PassBuilder &PB, Options Defaults) {
  registerNames(PB, Defaults);
  PB.registerPipelineStartEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(PreparePass(Defaults));
      });
  PB.registerCGSCCOptimizerLateEPCallback(
      [=](CGSCCPassManager &Passes, OptimizationLevel Level) {
        if (Level != OptimizationLevel::O0)
          Passes.addPass(
              createCGSCCToFunctionPassAdaptor(KernelQueriesPass(Defaults)));
      });
  // LLVM 22 also passes the LTO phase.
  PB.registerOptimizerEarlyEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level, auto...) {
        Passes.addPass(WaveLowerPass(Defaults, buildCleanUp(Level)));
      });
}
