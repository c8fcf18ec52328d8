//===- Registration.cpp - Where the passes run in LLVM's pipelines --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Passes/EarlyPasses.h"
#include "Passes/IdiomsPass.h"
#include "Passes/Printers.h"
#include "SPIRV/Retarget.h"
#include "llvm/ADT/StringExtras.h"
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

static std::string textOf(ArrayRef<PassBuilder::PipelineElement> Pipeline) {
  SmallVector<std::string> Texts;
  for (const auto &[Name, Inner] : Pipeline)
    Texts.push_back(Name.str() +
                    (Inner.empty() ? "" : "(" + textOf(Inner) + ")"));
  return join(Texts, ",");
}

/// wave-lower(a,b) runs a and b on each function that it has changed.
static bool addWaveLower(PassBuilder &PB, ModulePassManager &Passes,
                         const Options &Opts,
                         ArrayRef<PassBuilder::PipelineElement> Inner) {
  FunctionPassManager CleanUp;
  if (!Inner.empty())
    if (Error E = PB.parsePassPipeline(CleanUp, textOf(Inner))) {
      WithColor::error() << toString(std::move(E)) << '\n';
      return false;
    }
  Passes.addPass(WaveLowerPass(Opts, std::move(CleanUp)));
  return true;
}

static void registerNames(PassBuilder &PB, Options Defaults) {
  PB.registerPipelineParsingCallback(
      [=, &PB](StringRef Text, ModulePassManager &Passes,
               ArrayRef<PassBuilder::PipelineElement> Inner) {
        if (std::optional<Options> Opts =
                parsePass(Text, "wave-lower", Defaults))
          return addWaveLower(PB, Passes, *Opts, Inner);
        if (!Inner.empty())
          return false;
        if (std::optional<Options> Opts =
                parsePass(Text, "wave-lower-prepare", Defaults))
          Passes.addPass(PreparePass(*Opts));
        else if (std::optional<Options> Opts =
                     parsePass(Text, "wave-lower-idioms", Defaults))
          Passes.addPass(IdiomsPass(*Opts));
        else if (auto Retarget = parseWith<RetargetPass>(
                     Text, "wave-lower-retarget", RetargetPass::parse))
          Passes.addPass(std::move(*Retarget));
        else if (std::optional<PrinterPass> Printer =
                     PrinterPass::parse(Text, Defaults))
          Passes.addPass(PrinterPass(*Printer));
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
    Callbacks->addClassToPassName(IdiomsPass::name(), "wave-lower-idioms");
    Callbacks->addClassToPassName(RetargetPass::name(), "wave-lower-retarget");
    Callbacks->addClassToPassName(KernelQueriesPass::name(),
                                  "wave-lower-queries");
  }
}

void wavelower::registerWaveLower(PassBuilder &PB, Options Defaults) {
  registerNames(PB, Defaults);
  auto IsPrepared = std::make_shared<bool>(false);
  PB.registerPipelineStartEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(PreparePass(Defaults));
        *IsPrepared = true;
      });
  // The pipeline of a ThinLTO link begins here.
  PB.registerPipelineEarlySimplificationEPCallback(
      [=](ModulePassManager &Passes, auto...) {
        if (!std::exchange(*IsPrepared, false))
          Passes.addPass(PreparePass(Defaults));
      });
  PB.registerCGSCCOptimizerLateEPCallback(
      [=](CGSCCPassManager &Passes, OptimizationLevel Level) {
        if (Level != OptimizationLevel::O0)
          Passes.addPass(
              createCGSCCToFunctionPassAdaptor(KernelQueriesPass(Defaults)));
      });
  // From 20 on, LLVM also passes the LTO phase.
  PB.registerOptimizerEarlyEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level, auto...) {
        Passes.addPass(WaveLowerPass(Defaults, buildCleanUp(Level)));
      });
  PB.registerOptimizerLastEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level, auto...) {
        if (Level != OptimizationLevel::O0)
          Passes.addPass(IdiomsPass(Defaults));
      });
  // A full LTO link has none of those places. At its end the back end has laid
  // out local memory already.
  PB.registerFullLinkTimeOptimizationEarlyEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level) {
        Passes.addPass(PreparePass(Defaults));
        Passes.addPass(WaveLowerPass(Defaults, buildCleanUp(Level)));
        if (Level != OptimizationLevel::O0)
          Passes.addPass(IdiomsPass(Defaults));
      });
}
