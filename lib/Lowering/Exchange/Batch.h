//===- Batch.h - Exchanges that share a barrier ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_EXCHANGE_BATCH_H
#define WAVELOWER_LIB_LOWERING_EXCHANGE_BATCH_H

#include "Lowering/Exchange/Exchange.h"
#include "llvm/IR/ValueHandle.h"

namespace wavelower {

/// Whether the exchanges of \p F get code of their own for likely groups.
bool mayTestGroups(const Emitter &E, const llvm::Function &F);

/// Exchanges that are emitted together, before the first one's call.
class Batch {
public:
  explicit Batch(std::unique_ptr<Exchange> First) { append(std::move(First)); }

  /// Takes \p Next if it is independent of the members and there is room,
  /// moving what computes its operands up to before the first call.
  bool tryToAdd(std::unique_ptr<Exchange> &Next);

  llvm::CallBase *firstCall() const {
    return Members.front().Steps->site().Call;
  }
  /// Null if there are several.
  const Site *onlySite() const {
    return Members.size() == 1 ? &Members.front().Steps->site() : nullptr;
  }
  uint64_t bytes() const { return Bytes; }
  llvm::Align alignment() const { return Alignment; }

  void print(llvm::raw_ostream &OS) const;

  /// Emits all members, and hands each one's result to \p Finish.
  void emit(Emitter &E,
            llvm::function_ref<void(const Site &, llvm::Value *)> Finish);

  /// Where its bytes are, as the scratch planner decides.
  llvm::GlobalVariable *Scratch = nullptr;
  llvm::WeakTrackingVH ScratchOffset;
  /// A wave may still be reading those bytes for an earlier exchange.
  bool NeedsLeadingBarrier = false;
  /// See findLongLoops().
  bool IsInLongLoop = false;

private:
  struct Member {
    std::unique_ptr<Exchange> Steps;
    uint64_t Offset;
    llvm::Align Alignment;
  };
  void append(std::unique_ptr<Exchange> Next);
  bool hoistOperandsOf(llvm::CallBase &Call);
  /// Both return each member's result.
  llvm::SmallVector<llvm::Value *> emitSteps(Emitter &E);
  llvm::SmallVector<llvm::Value *>
  emitForGroups(Emitter &E, llvm::ArrayRef<LikelyGroup> Likely);

  std::vector<Member> Members;
  uint64_t Bytes = 0;
  llvm::Align Alignment;
};

} // namespace wavelower

#endif
