//===- GroupUniformity.h - What is the same across a work-group -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_ANALYSIS_GROUPUNIFORMITY_H
#define WAVELOWER_LIB_ANALYSIS_GROUPUNIFORMITY_H

#include "Analysis/KernelFacts.h"
#include "Target/Platform.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/Uniformity.h"
#include "llvm/Analysis/UniformityAnalysis.h"

namespace wavelower {

/// The target's own rules say what is uniform in a wave. A group needs stricter
/// ones: its waves run at different times, and know nothing of each other.
class GroupUniformity {
public:
  /// With \p IsGuess it errs the other way, and also accepts what is likely to
  /// be uniform in a wave.
  GroupUniformity(llvm::Function &F, llvm::ArrayRef<const Builtin *> Calls,
                  const Platform &Target, const KernelFacts &Facts,
                  bool IsGuess);

  /// It has to come before any question.
  void assumeUniform(const llvm::Value &V) { UniformResults.insert(&V); }

  bool isUniform(const llvm::Use &U);
  /// Uniform without regard to control flow.
  bool isInvariant(const llvm::Value *V) const;
  bool isReachedByAll(const llvm::BasicBlock &Block);
  bool mayBeInDivergentLoop(const llvm::BasicBlock &Block);
  /// A guess, from a guard such as `if (get_local_id(0) == 0)`.
  bool isReachedByOneLane(const llvm::BasicBlock &Block);

private:
  llvm::InstructionUniformity classify(const llvm::Value *V) const;
  llvm::UniformityInfo &info() {
    return Analyses.getResult<llvm::UniformityInfoAnalysis>(F);
  }
  void findDivergentBlocks();
  bool numbersLanes(const llvm::Value *V, unsigned Depth) const;
  bool selectsOneLane(const llvm::Value *Condition, bool Outcome,
                      unsigned Depth);

  llvm::Function &F;
  const Platform &Target;
  const KernelFacts &Facts;
  bool IsGuess;
  bool IsEntryPoint;
  /// To look for divergent blocks in, which can take quadratic time.
  bool IsTooLarge;
  llvm::DenseSet<const llvm::Value *> UniformResults, Elections;
  llvm::FunctionAnalysisManager Analyses;
  std::optional<llvm::SetVector<const llvm::BasicBlock *>> DivergentBlocks;
};

} // namespace wavelower

#endif // WAVELOWER_LIB_ANALYSIS_GROUPUNIFORMITY_H
