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
  PipeMemory(Emitter &E, llvm::Value *Pipe, PipeEnd End);

  PipeEnd end() const { return End; }
  llvm::Value *capacity();
  /// The first index that this end may not claim. It is constant, because a
  /// kernel uses only one end of a pipe.
  llvm::Value *limit();
  llvm::Value *packetCount();

  llvm::Value *loadIndex();
  /// Returns the old index. One lane calls this, and lowerIndexTo().
  llvm::Value *addToIndex(llvm::Value *Count);
  void lowerIndexTo(llvm::Value *Bound);

  /// Still an i64.
  llvm::Value *slotOf(llvm::Value *Index);
  /// The slot \p Distance after \p Slot, less than one lap ahead.
  llvm::Value *advance(llvm::Value *Slot, llvm::Value *Distance);
  /// Reads or writes the packet of the call \p S.
  void transfer(const Site &S, llvm::Value *Slot);

private:
  llvm::Value *field(unsigned Offset);
  llvm::Value *ownIndex();

  llvm::IRBuilderBase &B;
  Memory &Mem;
  llvm::Value *Pipe;
  PipeEnd End;
};

} // namespace wavelower

#endif
