//===- WaitCounters.h - What a wave has not waited for --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SIM_WAITCOUNTERS_H
#define WAVELOWER_LIB_SIM_WAITCOUNTERS_H

// Unless memory is weak, the simulator carries out an access when it is issued.
// Hardware finishes it later, and the code must wait for a counter to fall
// before it relies on the access. So an access is outstanding here until a wait
// proves that it is over. The rules are those of LLVM's SIInsertWaitcnts.

#include "Sim/Assembly.h"
#include <array>
#include <deque>

namespace wavelower::sim {

/// A sort of access. Those of one sort finish in order, except scalar loads.
enum class Queue : uint8_t { VectorLoad, VectorStore, Lds, ScalarLoad };

/// Registers that an outstanding access has yet to write.
struct LateResult {
  RegisterSpan Registers;
  Queue In;
  uint64_t Serial, Instruction;
};

/// What one lane of an outstanding store or atomic changes.
struct LateStore {
  uint64_t Address;
  unsigned Bytes;
  uint64_t Serial, Instruction;
};

class WaitCounters {
public:
  /// No counter goes higher: a wave stalls until there is room.
  static constexpr unsigned MaxOutstanding = 63;

  explicit WaitCounters(unsigned Generation) : Generation(Generation) {}

  /// Counts an access. The next two describe the access counted last.
  void issue(Queue Q);
  void addResult(Queue Q, RegisterSpan Registers, uint64_t Instruction);
  void addStore(Queue Q, uint64_t Address, unsigned Bytes,
                uint64_t Instruction);

  /// Waits until at most \p Left accesses of \p Q are outstanding.
  void wait(Queue Q, unsigned Left);

  /// The number of the access counted last.
  uint64_t lastIssued(Queue Q) const { return of(Q).Issued; }
  bool hasFinished(Queue Q, uint64_t Serial) const {
    return Serial <= of(Q).Finished;
  }

  /// An outstanding result in \p Registers, or null.
  const LateResult *findResult(RegisterSpan Registers) const;
  /// The same, for registers that an access of \p Q is about to load. It may
  /// follow an access that finishes before it.
  const LateResult *findRival(Queue Q, RegisterSpan Registers) const;
  bool hasResults() const { return !Results.empty(); }
  const std::deque<LateStore> &stores(Queue Q) const { return of(Q).Stores; }

  /// The counter of \p Q, as this generation's assembly spells it.
  llvm::StringRef counterName(Queue Q) const;

private:
  /// Accesses are numbered from 1.
  struct Progress {
    uint64_t Issued = 0, Finished = 0;
    std::deque<LateStore> Stores;
  };

  /// gfx9 keeps vector loads and stores in one queue.
  Queue merged(Queue Q) const {
    return Q == Queue::VectorStore && Generation < 10 ? Queue::VectorLoad : Q;
  }
  Progress &of(Queue Q) { return Queues[unsigned(merged(Q))]; }
  const Progress &of(Queue Q) const { return Queues[unsigned(merged(Q))]; }

  unsigned Generation;
  std::array<Progress, 4> Queues;
  llvm::SmallVector<LateResult, 8> Results;
};

} // namespace wavelower::sim

#endif
