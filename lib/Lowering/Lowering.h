//===- Lowering.h - What the lowering of each family works with -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_LOWERING_H
#define WAVELOWER_LIB_LOWERING_LOWERING_H

#include "Builtins/Builtin.h"
#include "Lowering/KernelFacts.h"
#include "Lowering/WorkItem.h"

namespace wavelower {

/// A call to lower, and what analysis has shown about it.
struct Site : Builtin {
  explicit Site(const Builtin &Described) : Builtin(Described) {}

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
  /// The lanes that make the call together, where the hardware cannot tell.
  llvm::Value *Mask = nullptr;

  /// For the remarks: what was emitted, and what would make it cheaper.
  llvm::StringRef Form = "inline code";
  llvm::SmallVector<llvm::StringRef, 1> Hints;
};

/// The means to emit code in one function.
struct Emitter {
  llvm::IRBuilderBase &B;
  const Platform &Target;
  Dispatch &Launch;
  Memory &Mem;
  /// May be null if no call in the function needsWave().
  Wave *Lanes;
  WorkItem Item;
  const KernelFacts &Facts;
  const Options &Opts;

  /// The lanes that make the call \p S together.
  LaneSet lanesAt(const Site &S) {
    return S.ReachedByAll || S.needsAllLanes() ? Item.wholeWave()
                                               : Item.activeLanes(S.Mask);
  }
};

/// Local memory for exchanges has two banks of at most this size.
constexpr unsigned MaxBankBytes = 512;

/// A call whose work-items pass values through local memory. It is emitted in
/// steps, so that several calls can share the one barrier before collect().
class Exchange {
public:
  Exchange(Emitter &E, Site &S) : E(E), S(S) {}
  virtual ~Exchange() = default;

  Site &site() const { return S; }
  /// What it keeps in local memory.
  virtual llvm::Type *slotType() const = 0;
  /// Does the work that all items do first. Returns whether this item is to
  /// publish.
  virtual llvm::Value *prepare() = 0;
  virtual void publish(llvm::Value *Slot, llvm::Align Alignment) = 0;
  /// Whether it needs relay(), which comes between two barriers.
  virtual bool relays() const { return false; }
  virtual void relay(llvm::Value * /*Slot*/, llvm::Align /*Alignment*/) {}
  virtual llvm::Value *collect(llvm::Value *Slot, llvm::Align Alignment) = 0;

protected:
  Emitter &E;
  Site &S;
};

/// Null if the call needs no local memory; then the family's lower function
/// takes it.
std::unique_ptr<Exchange> planWorkGroupExchange(Emitter &E, Site &S);
std::unique_ptr<Exchange> planPipeExchange(Emitter &E, Site &S);

/// Each returns the call's result, if it has one. The caller widens an integer
/// to the call's type, and makes a pointer of it if need be.
llvm::Value *lowerAddressQuery(Emitter &E, Site &S);
llvm::Value *lowerAsyncCopy(Emitter &E, Site &S);
llvm::Value *lowerAtomic(Emitter &E, Site &S);
llvm::Value *lowerBallot(Emitter &E, Site &S);
llvm::Value *lowerFence(Emitter &E, Site &S);
llvm::Value *lowerPipe(Emitter &E, Site &S);
llvm::Value *lowerQuery(Emitter &E, Site &S);
llvm::Value *lowerBallotQuery(Emitter &E, Site &S);
llvm::Value *lowerLaneMask(Emitter &E, Site &S);
llvm::Value *lowerWaveFold(Emitter &E, Site &S);
llvm::Value *lowerWaveMove(Emitter &E, Site &S);
llvm::Value *lowerWaveOperation(Emitter &E, Site &S);
llvm::Value *lowerGroupFold(Emitter &E, Site &S);
llvm::Value *lowerGroupBroadcast(Emitter &E, Site &S);

} // namespace wavelower

#endif
