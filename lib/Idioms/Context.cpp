//===- Context.cpp - What the rewrites of one function share --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Context.h"
#include "Support/Diagnostics.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;
using namespace wavelower;

bool IdiomContext::isReachedByAll(const BasicBlock &Block) const {
  return Target.runsInLockStep() && Target.isKernel(F) &&
         !get<CycleAnalysis>().getCycle(&Block) &&
         get<PostDominatorTreeAnalysis>().dominates(&Block, &F.getEntryBlock());
}

bool IdiomContext::areInOneLoop(const Instruction &First,
                                const Instruction &Second) const {
  const CycleInfo &Cycles = get<CycleAnalysis>();
  return Cycles.getCycle(First.getParent()) ==
         Cycles.getCycle(Second.getParent());
}

/// The instruction's own line may be in one of HIP's headers. Clang 22 inlines
/// an OpenCL kernel's body into a stub, which has the same line.
static DebugLoc lineInKernel(const Instruction &I) {
  auto PlaceOf = [](const DILocation *At) {
    DISubprogram *Around = At->getScope()->getSubprogram();
    return std::pair(Around->getName(), Around->getLine());
  };
  DebugLoc Line = I.getDebugLoc();
  for (const DILocation *At = Line; At; At = At->getInlinedAt())
    if (PlaceOf(At) != PlaceOf(Line))
      Line = At;
  return Line;
}

void IdiomContext::reportRewrite(const Instruction &At, StringRef Idiom,
                                 StringRef Form, StringRef When) const {
  OptimizationRemarkEmitter(&F, nullptr).emit([&] {
    return OptimizationRemark(PassName, "Rewritten", lineInKernel(At),
                              At.getParent())
           << ore::NV("Idiom", Idiom) << " rewritten as "
           << ore::NV("Form", Form) << When;
  });
}

void IdiomContext::reportMiss(const Instruction &At, StringRef Idiom,
                              StringRef Reason) const {
  OptimizationRemarkEmitter(&F, nullptr).emit([&] {
    return OptimizationRemarkMissed(PassName, "NotRewritten", lineInKernel(At),
                                    At.getParent())
           << ore::NV("Idiom", Idiom)
           << " left as it is: " << ore::NV("Reason", Reason);
  });
}
