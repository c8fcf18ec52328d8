//===- FunctionLowering.h - Lowers the calls of one function --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_FUNCTIONLOWERING_H
#define WAVELOWER_LIB_LOWERING_FUNCTIONLOWERING_H

#include "Lowering/BuiltinFunctions.h"
#include "Lowering/Scratch.h"
#include "llvm/Analysis/TargetFolder.h"

namespace wavelower {

/// Which calls a run takes.
enum class Stage {
  /// Before inlining: those that depend on nothing but their own arguments.
  ContextFree,
  /// The work-item queries of a kernel that nothing calls.
  KernelQueries,
  Everything,
};

/// What the functions that call a lowered one have to admit to as well.
struct CallerEffects {
  bool IsConvergent = false;
  llvm::SmallSetVector<llvm::StringRef, 4> FalseAttributes;
};

/// Use plan(), then planScratch() on all functions' scratchUses(), then emit().
class FunctionLowering {
public:
  FunctionLowering(llvm::Function &F, Platform &Target,
                   const KernelFacts &Facts, const Options &Opts);

  /// Finds the calls and rejects the invalid ones. Lowers the queries already,
  /// so that the analyses see through them. Returns whether it found any call.
  bool plan(const BuiltinFunctions &Builtins, Stage When);
  void emit();

  llvm::Function &function() const { return F; }
  ScratchUses &scratchUses() { return Scratch; }
  const CallerEffects &callerEffects() const { return Effects; }
  /// Null unless a call needed it.
  const Wave *wave() const { return Lanes.get(); }

private:
  bool collectSites(const BuiltinFunctions &Builtins, Stage When);
  llvm::Error checkTarget(const Builtin &Call);
  void planExchanges();
  void lower(Site &S);
  void finish(Site &S, llvm::Value *Result);
  void tidy();

  llvm::Function &F;
  Platform &Target;
  KernelFacts Facts;
  const Options &Opts;
  bool UsesConvergenceTokens = false;

  /// Everything that the builder has inserted since the last tidy().
  std::vector<llvm::Instruction *> Emitted;
  llvm::IRBuilder<llvm::TargetFolder, llvm::IRBuilderCallbackInserter> B;
  std::unique_ptr<Dispatch> Launch;
  std::unique_ptr<Memory> Mem;
  std::unique_ptr<Wave> Lanes;
  std::optional<Emitter> E;

  /// In program order within each block.
  std::vector<Site> Sites;
  /// For each site with an exchange, the batch that it leads, if it does.
  llvm::DenseMap<const Site *, std::optional<size_t>> Exchanges;
  ScratchUses Scratch;
  CallerEffects Effects;
};

} // namespace wavelower

#endif
