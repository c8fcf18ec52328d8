//===- Passes.h - The wave-lower pass and its registration ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_PASSES_H
#define WAVELOWER_PASSES_H

#include "wavelower/Options.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace wavelower {

/// Expands every call to a builtin that WaveLower knows. It is right on any
/// valid module, and leaves one for another target unchanged.
class WaveLowerPass : public llvm::PassInfoMixin<WaveLowerPass> {
public:
  /// \p CleanUp runs afterwards on each function that was changed.
  explicit WaveLowerPass(Options Opts = {}, llvm::FunctionPassManager CleanUp =
                                                llvm::FunctionPassManager())
      : Opts(Opts), CleanUp(std::move(CleanUp)) {}

  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &Analyses);
  void
  printPipeline(llvm::raw_ostream &OS,
                llvm::function_ref<llvm::StringRef(llvm::StringRef)>) const;
  static bool isRequired() { return true; }

private:
  Options Opts;
  /// LLVM cannot print a constant pass manager.
  mutable llvm::FunctionPassManager CleanUp;
};

/// Adds the lowering to \p PB's default pipelines, and makes "wave-lower" known
/// to its pipeline parser with \p Defaults as the options.
void registerWaveLower(llvm::PassBuilder &PB, Options Defaults = {});

} // namespace wavelower

#endif
