//===- PipeMemory.h - A pipe as it lies in memory -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_PIPES_PIPEMEMORY_H
#define WAVELOWER_LIB_LOWERING_PIPES_PIPEMEMORY_H

#include "Lowering/Emitter.h"

namespace wavelower {

/// The header and the packets of a pipe. Indices are i64 and only grow; a slot
/// is an index modulo the capacity, which is an i32.
class PipeMemory {
public:
  /// The indices order nothing by themselves.
  static constexpr Synchronization Relaxed{llvm::AtomicOrdering::Monotonic,
                                           Scope::Device};

  /// The end that \p S uses, of its own pipe or else of \p Pipe.
  PipeMemory(Emitter &E, const Site &S, llvm::Value *Pipe = nullptr);

  PipeEnd end() const { return End; }
  llvm::Value *capacity();
  /// The first index that this end may not claim, if the other stands still.
  llvm::Value *limit();
  /// The same, as it is now.
  llvm::Value *loadLimit();
  llvm::Value *packetCount();

  llvm::Value *loadIndex();
  std::pair<llvm::Value *, llvm::Value *> loadIndexAndLimit();
  /// These two return the old index. One lane calls them, and lowerIndexTo().
  llvm::Value *addToIndex(llvm::Value *Count);
  llvm::Value *raiseIndexTo(llvm::Value *Bound);
  void lowerIndexTo(llvm::Value *Bound);

  /// The i64s that each end has in the header's spare bytes. The first two are
  /// a pair.
  static constexpr unsigned SpareWords = 5;
  llvm::Value *spareWord(llvm::Value *Number);

  /// No slot is -1, which stands for none.
  static llvm::Value *isSlot(llvm::IRBuilderBase &B, llvm::Value *Slot) {
    return B.CreateICmpNE(Slot, B.getInt32(~0U));
  }
  /// Still an i64.
  llvm::Value *slotOf(llvm::Value *Index);
  /// The slot \p Distance after \p Slot, less than one lap ahead.
  llvm::Value *advance(llvm::Value *Slot, llvm::Value *Distance);
  /// Reads or writes the packet of the call \p S. Returns 0, or -1 unless
  /// \p HasSlot.
  llvm::Value *transferIf(const Site &S, llvm::Value *HasSlot,
                          llvm::function_ref<llvm::Value *()> Slot);

private:
  llvm::Value *field(unsigned Offset);
  llvm::Value *ownIndex();
  llvm::Value *otherIndex();
  llvm::Value *limitFrom(llvm::Value *OtherIndex);
  void transfer(const Site &S, llvm::Value *Slot);

  llvm::IRBuilderBase &B;
  Memory &Mem;
  llvm::Value *Pipe;
  PipeEnd End;
};

} // namespace wavelower

#endif
