//===- StreamEnd.h - One end of a streaming pipe --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_PIPES_STREAMEND_H
#define WAVELOWER_LIB_LOWERING_PIPES_STREAMEND_H

#include "Lowering/Pipes/PipeMemory.h"

namespace wavelower {

/// What one lane does to claim and commit slots. Lanes may do so side by side,
/// and none waits for another. docs/streaming.md explains the protocol, and
/// test/Model checks it.
///
/// A position is an i32 that counts this end's claims and wraps. It differs
/// from the index by an offset, which takes up what other code does to the
/// index.
///
/// There are no fences here. Each step that has to follow another depends on
/// its result, and an atomic that has returned has been performed.
class StreamEnd {
public:
  /// At most 2 to this power slots are claimed and not yet published.
  static constexpr unsigned MaxOpenBits = 29;

  /// How a lane found the pipe.
  struct View {
    /// The published index.
    llvm::Value *Index;
    /// The low half of the first index that may not be claimed.
    llvm::Value *Limit;
    llvm::Value *Demand;
  };

  /// Adjacent slots that have been claimed.
  struct Ticket {
    llvm::Value *Count;
    llvm::Value *Index;
    llvm::Value *Position;
    /// Of the epoch that they belong to: 0 or 1.
    llvm::Value *Parity;
  };

  StreamEnd(Emitter &E, PipeMemory &Pipe) : B(E.B), Mem(E.Mem), Pipe(Pipe) {}

  View look();
  llvm::Value *roomIn(const View &Seen);

  /// Claims as many of \p Count slots as there are, which may be none.
  Ticket takeUpTo(const View &Seen, llvm::Value *Count);
  /// Claims all of \p Count slots, for which \p Seen has room. Claims none if
  /// another lane came first.
  Ticket takeAll(const View &Seen, llvm::Value *Count);
  /// A ticket for no slots unless \p Condition holds.
  Ticket ticketIf(llvm::Value *Condition, llvm::function_ref<Ticket()> Take);

  /// The ticket of a reservation that has not been committed.
  Ticket recover(llvm::Value *Slot, llvm::Value *Count, llvm::Value *Parity);
  /// The slots of \p T, at least one, have been accessed and released.
  /// \p Seen is from a loadWindow() in the same call.
  void commit(const Ticket &T, llvm::Value *Seen);
  llvm::Value *loadWindow() { return load(Window); }

private:
  /// Each is a pair of i32, high and low. All are right when they are zero.
  enum Word : uint8_t {
    /// The position that claims have asked for, and the offset.
    Demand,
    /// A published position, and a bit for each committed slot after it.
    Window,
    /// The position that they have been given, and the current epoch's parity.
    Tickets,
    /// One for each parity: where the epoch starts or ends, and its state.
    Tally,
  };
  static_assert(Tally + 2 == PipeMemory::SpareWords);

  llvm::Value *address(Word Which, llvm::Value *Parity = nullptr);
  llvm::Value *load(Word Which);
  llvm::Value *add(Word Which, llvm::Value *Amount,
                   llvm::Value *Parity = nullptr);
  /// Returns the old value.
  llvm::Value *compareExchange(Word Which, llvm::Value *Expected,
                               llvm::Value *Desired);
  llvm::Value *pair(llvm::Value *High, llvm::Value *Low = nullptr);
  llvm::Value *high(llvm::Value *Pair);
  llvm::Value *low(llvm::Value *Pair);

  llvm::Value *indexAskedFor(llvm::Value *DemandWord);
  Ticket settle(const View &Before, llvm::Value *Asked, llvm::Value *Granted);
  void mark(const Ticket &Own, llvm::Value *AtFirst, llvm::Value *From,
            llvm::Value *To);
  llvm::Value *publish(const Ticket &Own, llvm::Value *Position);
  llvm::Value *countInEpoch(const Ticket &Own);
  llvm::Value *closeEpoch(llvm::Value *Parity, llvm::Value *State);
  llvm::Value *retireEpoch(const Ticket &Own, llvm::Value *Parity,
                           llvm::Value *State);

  llvm::IRBuilderBase &B;
  Memory &Mem;
  PipeMemory &Pipe;
};

} // namespace wavelower

#endif
