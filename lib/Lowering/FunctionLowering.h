//===- FunctionLowering.h - Lowers the calls of one function --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_FUNCTIONLOWERING_H
#define WAVELOWER_LIB_LOWERING_FUNCTIONLOWERING_H

#include "Analysis/BuiltinFunctions.h"
#include "Lowering/Exchange/Batch.h"
#include "Target/SplitWave.h"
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

/// The steps are to be taken in the order of their declarations, with scratch
/// memory allocated for all functions before emit().
class FunctionLowering {
public:
  FunctionLowering(llvm::Function &F, Platform &Target,
                   const KernelFacts &Facts, const Options &Opts);

  /// Finds the calls that are due, and reports and removes the invalid ones.
  /// Returns whether it found any, or removed unreachable code.
  bool collectCalls(const BuiltinFunctions &Builtins, Stage When);
  /// These go first, so that the analysis sees through them.
  void lowerQueries();
  /// Warns of loops that retry a call on a pipe, or makes them safe.
  void checkRetries(const BuiltinFunctions &Builtins);
  /// The only step that changes no IR.
  void analyze();
  void emitLaneMasks();
  /// Brings together the calls that can share a barrier.
  void formBatches();
  void emit();

  llvm::Function &function() const { return F; }
  llvm::ArrayRef<Site> sites() const { return Sites; }
  llvm::MutableArrayRef<Batch> batches() { return Batches; }
  const CallerEffects &callerEffects() const { return Effects; }
  /// Null unless a call needed it.
  const WaveEmitter *wave() const { return Wave.get(); }

private:
  llvm::Error checkTarget(const Builtin &Call);
  Emitter createEmitter(WaveEmitter *Lanes);
  Emitter &emitterFor(const Site &S);
  void lower(const Site &S);
  void finish(const Site &S, llvm::Value *Result);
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
  std::unique_ptr<WaveEmitter> Wave;
  std::optional<Emitter> E;
  /// Only if a sub-group is a part of a wave.
  std::unique_ptr<SplitWave> Part;
  std::optional<Emitter> InPart;

  /// In program order within each block.
  std::vector<Site> Sites;
  /// For each site with an exchange, the batch that it leads, if it does.
  llvm::DenseMap<const Site *, std::optional<size_t>> Exchanges;
  llvm::SmallVector<Batch, 0> Batches;
  CallerEffects Effects;
};

} // namespace wavelower

#endif
