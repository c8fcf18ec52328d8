//===- DryRun.h - The attempts, undisturbed and on symbols ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_ATOMICLOOPS_DRYRUN_H
#define WAVELOWER_LIB_IDIOMS_ATOMICLOOPS_DRYRUN_H

// A symbol is a value of the function that stands for its own bits, or null for
// one that is not known. Two are special: the first attempt stands for what the
// cell holds at that moment, and the formula's step for the formula's result.

#include "Idioms/AtomicLoops/Attempts.h"
#include "Idioms/AtomicLoops/Formula.h"
#include "llvm/ADT/MapVector.h"

namespace wavelower {

/// Why a loop is not an update. A later one says more.
enum class Obstacle { NoFormula, Waits, SideEffect, Scopes, LeaksAttempt };

/// How the attempts are left.
struct Ending {
  llvm::BasicBlock *Exit = nullptr;
  /// The symbol of each phi of the exit, and of each instruction of the
  /// attempts that is used beyond it. A cmpxchg counts as a success.
  llvm::SmallMapVector<llvm::Instruction *, llvm::Value *, 4> Values;
};

/// What the runs of one formula have met on their way.
struct Findings {
  /// The strongest of all accesses to the cell.
  llvm::AtomicOrdering Order = llvm::AtomicOrdering::Monotonic;
  /// Floats were compared as if there were no NaNs and only one zero.
  bool AssumesPlainFloats = false;
  /// Those instructions that computed the formula.
  llvm::SmallPtrSet<llvm::Instruction *, 2> Steps;
};

/// How three values compare. Outside a minimum or a maximum, all that counts is
/// whether the guess is right.
struct Ranks {
  unsigned Guess, Cell, Operand;
};

class DryRun {
public:
  DryRun(const Attempts &Code, const llvm::DominatorTree &DT, const Formula &Is,
         Ranks Rank, Findings &Found, Obstacle &Why)
      : Code(Code), DT(DT), Is(Is), Rank(Rank), Found(Found), Why(Why),
        Old(Code.First.Inst), Guess(Code.guess()), Cell(Old) {}

  /// Whether the branches that lead to the first attempt allow these ranks.
  bool isPossible();
  /// Nothing unless the run ends, with the formula's result in the cell.
  std::optional<Ending> run();

private:
  static constexpr unsigned MaxDepth = 4;

  std::optional<unsigned> rankOf(const llvm::Value *Symbol) const;
  llvm::Value *withRank(unsigned Wanted) const;
  llvm::Value *result() const;

  llvm::Value *evaluate(llvm::Value *V, unsigned Depth = MaxDepth);
  llvm::Value *compute(llvm::Instruction &I, unsigned Depth = MaxDepth);
  llvm::Value *computeFormula(llvm::Instruction &I, unsigned Depth);
  llvm::Value *computeMerge(llvm::PHINode &Phi, unsigned Depth);
  llvm::Value *compare(llvm::CmpInst &Compare, unsigned Depth);
  std::optional<bool> areEqual(llvm::Value *A, llvm::Value *B) const;
  void noteFloats(llvm::Instruction &I);

  bool execute(llvm::Instruction &I);
  bool access(llvm::Instruction &I);
  llvm::BasicBlock *successorOf(llvm::BasicBlock &Block,
                                unsigned Depth = MaxDepth);
  void enter(llvm::BasicBlock &From, llvm::BasicBlock &To);
  llvm::Value *leftIn(llvm::Instruction &I, llvm::Value *V);
  std::optional<Ending> leave(llvm::BasicBlock &From, llvm::BasicBlock &Exit);
  bool fail(Obstacle Reason);

  const Attempts &Code;
  const llvm::DominatorTree &DT;
  const Formula &Is;
  Ranks Rank;
  Findings &Found;
  Obstacle &Why;

  llvm::Value *Old, *Guess, *Cell;
  /// For a cmpxchg's result, which a phi may pass on whole, the old value.
  llvm::SmallDenseMap<llvm::Value *, llvm::Value *, 16> Symbols;
  /// The other part of that result.
  llvm::SmallDenseMap<llvm::Value *, llvm::Value *> Successes;
};

} // namespace wavelower

#endif
