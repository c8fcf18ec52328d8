//===- ScratchPlan.cpp - When scratch memory may be reused ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/ScratchPlan.h"
#include "llvm/IR/CFG.h"

using namespace llvm;
using namespace wavelower;

namespace {
/// Follows the readers through one set of functions that call each other.
class ReaderFlow {
public:
  ReaderFlow(const FunctionSet &Members,
             const DenseSet<const CallBase *> &Barriers,
             DenseMap<const CallBase *, Readers> &BeforeExchange,
             const BuiltinFunctions &Builtins, const Platform &Target)
      : Members(Members), Barriers(Barriers), BeforeExchange(BeforeExchange),
        Builtins(Builtins), Target(Target),
        HasExposedMember(any_of(
            Members, [&](Function *F) { return Target.isExposed(*F); })) {}
  void run();

private:
  void flowThrough(BasicBlock &Block, Readers State);
  void enter(BasicBlock &Block, Readers State);
  bool mayReenter(const CallBase &Call) const;

  const FunctionSet &Members;
  const DenseSet<const CallBase *> &Barriers;
  DenseMap<const CallBase *, Readers> &BeforeExchange;
  const BuiltinFunctions &Builtins;
  const Platform &Target;
  bool HasExposedMember;
  DenseMap<const BasicBlock *, Readers> BeforeBlock;
  SetVector<BasicBlock *> Pending;
};
} // namespace

/// Whether a call that names no member may still end up in one.
bool ReaderFlow::mayReenter(const CallBase &Call) const {
  Function *Callee = calleeOf(Call);
  return HasExposedMember && !Call.onlyReadsMemory() &&
         !Builtins.calledBy(Call) && !(Callee && Callee->isIntrinsic());
}

void ReaderFlow::enter(BasicBlock &Block, Readers State) {
  auto [Known, IsNew] = BeforeBlock.try_emplace(&Block, State);
  if (IsNew || State > Known->second) {
    Known->second = State;
    Pending.insert(&Block);
  }
}

void ReaderFlow::flowThrough(BasicBlock &Block, Readers State) {
  for (Instruction &I : Block) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call)
      continue;
    if (auto Found = BeforeExchange.find(Call); Found != BeforeExchange.end()) {
      Found->second = std::exchange(State, Readers::OfLastBank);
    } else if (Barriers.contains(Call)) {
      State = Readers::None;
    } else if (Members.contains(calleeOf(*Call))) {
      enter(calleeOf(*Call)->getEntryBlock(),
            State == Readers::None ? State : Readers::OfEitherBank);
      State = Readers::OfEitherBank;
    } else if (mayReenter(*Call)) {
      State = Readers::OfEitherBank;
    }
  }
  for (BasicBlock *Successor : successors(&Block))
    enter(*Successor, State);
}

void ReaderFlow::run() {
  for (Function *F : Members)
    enter(F->getEntryBlock(),
          Target.isExposed(*F) ? Readers::OfEitherBank : Readers::None);
  while (!Pending.empty()) {
    BasicBlock *Block = Pending.pop_back_val();
    flowThrough(*Block, BeforeBlock[Block]);
  }
}

ScratchPlan wavelower::planScratch(const ScratchEvents &Events,
                                   const BuiltinFunctions &Builtins,
                                   const Platform &Target) {
  ScratchPlan Plan;
  FunctionSet Exchangers;
  for (CallBase *Exchange : Events.Exchanges) {
    Exchangers.insert(Exchange->getFunction());
    Plan.Before[Exchange] = Readers::None;
  }
  addCallers(Exchangers);
  Plan.Areas = splitByCalls(Exchangers);
  for (const FunctionSet &Members : Plan.Areas)
    ReaderFlow(Members, Events.Barriers, Plan.Before, Builtins, Target).run();
  return Plan;
}
