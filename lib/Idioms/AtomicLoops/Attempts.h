//===- Attempts.h - The code that tries and retries an update -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_ATOMICLOOPS_ATTEMPTS_H
#define WAVELOWER_LIB_IDIOMS_ATOMICLOOPS_ATTEMPTS_H

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

namespace wavelower {

/// For a phi, that is the block that the value comes from.
llvm::BasicBlock *blockOfUse(const llvm::Use &U);

/// The order of \p I if it only reads: a load, or an update by zero, which is
/// how OpenCL 1.x spells an atomic one.
std::optional<llvm::AtomicOrdering> orderOfRead(const llvm::Instruction &I);

/// A compare-and-swap or an exchange, as one interface.
struct Swap {
  /// Nothing if \p I is neither.
  static std::optional<Swap> from(llvm::Instruction &I);

  llvm::Instruction *Inst;
  llvm::Value *Pointer;
  /// Null for an exchange.
  llvm::Value *Expected;
  llvm::Value *Stored;
  llvm::AtomicOrdering Order;
  llvm::SyncScope::ID Scope;
  llvm::Align Alignment;
};

/// A loop that retries a swap on one location, the *cell*, from its first
/// attempt on. That is in the loop, or has been peeled off it.
class Attempts {
public:
  /// Each way to see \p L so, the longest first. \p InLoop is its first swap.
  static llvm::SmallVector<Attempts, 2> find(llvm::Loop &L, const Swap &InLoop,
                                             const llvm::LoopInfo &Loops,
                                             const llvm::DominatorTree &DT);

  bool isPeeled() const { return !L->contains(First.Inst); }
  /// Whether \p I reads or swaps all of the cell.
  bool accessesCell(llvm::Instruction &I) const;
  bool contains(const llvm::Use &U) const {
    return Blocks.contains(blockOfUse(U));
  }
  /// Whether \p V may differ from one attempt to the next.
  bool varies(const llvm::Value *V) const { return Varying.contains(V); }
  /// What \p V is when the first attempt starts, casts aside.
  llvm::Value *atStart(llvm::Value *V) const;
  /// What the first attempt takes the cell to hold, or for an exchange, what it
  /// leaves there.
  llvm::Value *guess() const {
    return atStart(First.Expected ? First.Expected : First.Stored);
  }

  llvm::Loop *L;
  Swap First;
  llvm::SmallSetVector<llvm::BasicBlock *, 4> Blocks;
  /// All of the blocks' instructions, but for those before a peeled attempt.
  llvm::SmallVector<llvm::Instruction *> Instructions;

private:
  Attempts(llvm::Loop &L, const Swap &First,
           llvm::ArrayRef<llvm::BasicBlock *> Lead);
  void findVarying();

  llvm::SmallPtrSet<const llvm::Value *, 16> Varying;
};

/// \p V without its bit casts. A constant becomes an integer.
llvm::Value *bitsOf(llvm::Value *V);

} // namespace wavelower

#endif
