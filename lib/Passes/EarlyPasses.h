//===- EarlyPasses.h - What runs before wave-lower in a pipeline ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_PASSES_EARLYPASSES_H
#define WAVELOWER_LIB_PASSES_EARLYPASSES_H

#include "wavelower/Passes.h"

namespace wavelower {

/// Runs first. Takes the builtins from any library that was linked, protects
/// their calls from the optimiser, and lowers those that need no context.
class PreparePass : public llvm::PassInfoMixin<PreparePass> {
public:
  explicit PreparePass(Options Opts) : Opts(Opts) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
  void
  printPipeline(llvm::raw_ostream &OS,
                llvm::function_ref<llvm::StringRef(llvm::StringRef)>) const;
  static bool isRequired() { return true; }

private:
  Options Opts;
};

/// Runs after a kernel's callees are inlined and before it is simplified, so
/// that the optimiser sees its ids and sizes.
class KernelQueriesPass : public llvm::PassInfoMixin<KernelQueriesPass> {
public:
  explicit KernelQueriesPass(Options Opts) : Opts(Opts) {}
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &);
  void
  printPipeline(llvm::raw_ostream &OS,
                llvm::function_ref<llvm::StringRef(llvm::StringRef)>) const;

private:
  Options Opts;
};

} // namespace wavelower

#endif
