//===- IdiomsPass.h - The pass for code as people write it ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_PASSES_IDIOMSPASS_H
#define WAVELOWER_LIB_PASSES_IDIOMSPASS_H

#include "wavelower/Passes.h"

namespace wavelower {

/// Runs last, when ladders are unrolled, and so that the optimiser treats the
/// code around them as it would without the plugin.
class IdiomsPass : public llvm::PassInfoMixin<IdiomsPass> {
public:
  explicit IdiomsPass(Options Opts) : Opts(Opts) {}
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &Analyses);
  void
  printPipeline(llvm::raw_ostream &OS,
                llvm::function_ref<llvm::StringRef(llvm::StringRef)>) const;

private:
  Options Opts;
};

} // namespace wavelower

#endif
