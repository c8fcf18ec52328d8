//===- Uniformity.cpp - What the work-items of a call share ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/Uniformity.h"
#include "Analysis/GroupUniformity.h"

using namespace llvm;
using namespace wavelower;

/// Finds out whether the lanes of a wave update one object, and how many do.
static CallFacts analyzeUpdate(const Builtin &Update, GroupUniformity &Proven,
                               GroupUniformity &Likely,
                               const Platform &Target) {
  CallFacts Found;
  const BasicBlock &Block = *Update.Call->getParent();
  if (Update.Combine == Combiner::Exchange || Block.getParent()->hasOptNone() ||
      !Proven.isUniform(*Update.use(Role::Pointer)))
    return Found;
  Found.IsByOneLane = Likely.isReachedByOneLane(Block);
  // One lane's atomic orders the other lanes' accesses only in lock step.
  bool CanCombine = Target.runsInLockStep() &&
                    Update.ValueType->isIntegerTy() &&
                    Update.ValueType->getIntegerBitWidth() >= 32;
  Found.IsContendedInWave = CanCombine && !Found.IsByOneLane &&
                            Update.use(Role::Value) &&
                            !Likely.isUniform(*Update.use(Role::Value));
  Found.ReachedByAll = Found.IsContendedInWave && Proven.isReachedByAll(Block);
  return Found;
}

static CallFacts analyzeWaveCall(const Builtin &Call, GroupUniformity &Proven,
                                 const Platform &Target) {
  const BasicBlock &Block = *Call.Call->getParent();
  // Unless lanes run in lock step, those that meet at a call may be in
  // different rounds of a loop.
  bool IsConverged = Target.runsInLockStep() || Call.needsAllLanes();
  auto IsUniform = [&](Role R) {
    Use *U = Call.use(R);
    return U && (IsConverged ? Proven.isUniform(*U) : Proven.isInvariant(*U));
  };
  CallFacts Found;
  Found.UniformValue = IsUniform(Role::Value);
  Found.UniformIndex = Call.Op == Operation::Shuffle && IsUniform(Role::Index);
  bool IsAmongActive = Call.NonUniform && Call.has(trait::SeesLanes);
  bool IsOwnClaim =
      Call.family() == Family::Pipes && Call.Among == Scope::WorkItem;
  Found.ReachedByAll = (IsAmongActive || IsOwnClaim || Call.MimicsLibrary) &&
                       Proven.isReachedByAll(Block);
  Found.IsInDivergentLoop = IsAmongActive && Proven.mayBeInDivergentLoop(Block);
  if (IsOwnClaim) {
    Found.UniformPipe = IsUniform(Role::Pipe);
    Found.UniformCount = IsUniform(Role::Count);
  }
  return Found;
}

std::vector<CallFacts>
wavelower::analyzeUniformity(Function &F, ArrayRef<const Builtin *> Calls,
                             const Platform &Target, const KernelFacts &Facts) {
  GroupUniformity Proven(F, Calls, Target, Facts, /*IsGuess=*/false),
      Likely(F, Calls, Target, Facts, /*IsGuess=*/true);
  std::vector<CallFacts> Found;
  for (const Builtin *Call : Calls) {
    assert(Call->Call->getFunction() == &F && "the call is another function's");
    if (Call->Op == Operation::AtomicUpdate)
      Found.push_back(analyzeUpdate(*Call, Proven, Likely, Target));
    else
      Found.push_back(Call->needsWave() ? analyzeWaveCall(*Call, Proven, Target)
                                        : CallFacts());
  }
  return Found;
}

void CallFacts::print(raw_ostream &OS) const {
  for (auto [Holds, Name] : {std::pair{UniformValue, "uniform-value"},
                             {UniformIndex, "uniform-index"},
                             {UniformPipe, "uniform-pipe"},
                             {UniformCount, "uniform-count"},
                             {ReachedByAll, "reached-by-all"},
                             {IsByOneLane, "by-one-lane"},
                             {IsContendedInWave, "contended"},
                             {IsInDivergentLoop, "in-divergent-loop"}})
    if (Holds)
      OS << ' ' << Name;
}
