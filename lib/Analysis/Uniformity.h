//===- Uniformity.h - What the work-items of a call share -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_ANALYSIS_UNIFORMITY_H
#define WAVELOWER_LIB_ANALYSIS_UNIFORMITY_H

#include "Analysis/KernelFacts.h"
#include "Target/Platform.h"

namespace wavelower {

/// What is known of the work-items that make one call. The defaults hold for
/// any call.
struct CallFacts {
  /// These operands are the same in all work-items that make the call together.
  bool UniformValue = false, UniformIndex = false, UniformPipe = false,
       UniformCount = false;
  /// Every work-item of the group makes the call together.
  bool ReachedByAll = false;
  /// It is likely that one lane makes the call, on a uniform pointer.
  bool IsByOneLane = false;
  /// Lanes are likely to update one object by different amounts.
  bool IsContendedInWave = false;
  /// It may be in a loop that lanes leave at different times.
  bool IsInDivergentLoop = false;

  void print(llvm::raw_ostream &OS) const;
};

/// The facts for each of \p Calls, which are all the builtin calls of \p F.
/// Only those that a call's lowering can use are worked out.
std::vector<CallFacts> analyzeUniformity(llvm::Function &F,
                                         llvm::ArrayRef<const Builtin *> Calls,
                                         const Platform &Target,
                                         const KernelFacts &Facts);

} // namespace wavelower

#endif
