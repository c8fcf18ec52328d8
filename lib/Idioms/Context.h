//===- Context.h - What the rewrites of one function share ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_CONTEXT_H
#define WAVELOWER_LIB_IDIOMS_CONTEXT_H

#include "Target/Platform.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/Dominators.h"

namespace wavelower {

/// An analysis holds only until the function changes, so each rewrite plans all
/// that it will do before it does any of it.
struct IdiomContext {
  llvm::Function &F;
  llvm::FunctionAnalysisManager &Analyses;
  llvm::IRBuilderBase &B;
  Platform &Target;
  WaveEmitter &Wave;
  const Options &Opts;

  template <typename Analysis> typename Analysis::Result &get() const {
    return Analyses.getResult<Analysis>(F);
  }

  /// Whether all the lanes that a wave was launched with run \p Block together.
  bool isReachedByAll(const llvm::BasicBlock &Block) const;
  bool areInOneLoop(const llvm::Instruction &First,
                    const llvm::Instruction &Second) const;

  /// For -Rpass and -Rpass-missed.
  void reportRewrite(const llvm::Instruction &At, llvm::StringRef Idiom,
                     llvm::StringRef Form, llvm::StringRef When = "") const;
  void reportMiss(const llvm::Instruction &At, llvm::StringRef Idiom,
                  llvm::StringRef Reason) const;
};

} // namespace wavelower

#endif
