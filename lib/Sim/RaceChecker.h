//===- RaceChecker.h - Finds LDS accesses that nothing orders -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SIM_RACECHECKER_H
#define WAVELOWER_LIB_SIM_RACECHECKER_H

// Vector clocks say whether a barrier, an atomic or a flag orders two accesses,
// so the verdict does not depend on which of them happened to come first.
//
// An atomic load or store on LDS is the same instruction as a plain one, so a
// flag looks like a race at first. To tell them apart, a read is shown the
// value from before the write that it races with, which is a legal outcome. A
// wave that waits for a flag then keeps asking, and the word is exempt from
// then on. Any other conflict is reported at the next barrier or at the end.
//
// A store that is outstanding when its wave reaches a barrier counts as coming
// after that barrier.

#include "Sim/WaitCounters.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/SmallVector.h"
#include <array>
#include <optional>
#include <vector>

namespace wavelower::sim {

enum class AccessKind : uint8_t {
  Read,
  Write,
  /// Atomic arithmetic whose result nobody sees. It releases.
  Update,
  /// Atomic arithmetic that returns the old value. It also acquires.
  Fetch,
  /// A swap or compare-and-swap: the stuff of locks, whose other accesses are
  /// atomic loads and stores.
  Exchange,
};

struct Race {
  struct Side {
    unsigned Wave;
    uint64_t Instruction;
    AccessKind Kind;
  };
  /// In LDS, unless IsGlobal.
  uint64_t Address;
  Side First, Second;
  /// The barrier that would order the two, had the first been waited for.
  std::optional<uint64_t> MissedBarrier;
  bool IsGlobal = false;
};

class RaceChecker {
public:
  RaceChecker(unsigned Waves, uint32_t LdsBytes);

  /// These two bracket the accesses of one instruction. The second returns
  /// whether a read was shown an old value.
  void beginInstruction(unsigned Wave, uint64_t Address);
  bool endInstruction();

  /// \p Bytes has one bit for each byte of the word. Returns what the read
  /// sees.
  uint32_t read(uint32_t Index, uint8_t Bytes, uint32_t Value);
  void write(uint32_t Index, uint8_t Bytes, uint32_t Old, uint32_t New,
             AccessKind Kind);

  /// A flag or a lock in global memory orders LDS accesses too.
  void readGlobal(uint64_t Address);
  void writeGlobal(uint64_t Address);

  /// For each store that \p Wave has outstanding, before it arrives at the
  /// instruction \p Barrier.
  void holdBackLdsStore(unsigned Wave, const LateStore &Store,
                        uint64_t Barrier);
  void holdBackGlobalStore(unsigned Wave, const LateStore &Store,
                           uint64_t Barrier);
  /// Checks a plain load against the global stores that were held back.
  std::optional<Race> findLateGlobalStore(uint64_t Address,
                                          unsigned Bytes) const;

  /// A wave that ends arrives at every later barrier.
  void arriveAtBarrier(unsigned Wave);
  /// \p Waves has a bit for each wave that has yet to leave the barrier.
  void completeBarrier(uint32_t Waves);
  void leaveBarrier(unsigned Wave);

  /// The first conflict that has not turned out to be a flag.
  std::optional<Race> firstRace() const;

private:
  /// For each wave, the time of its last access that is known to be over.
  struct Clock : llvm::RefCountedBase<Clock> {
    std::array<uint64_t, 32> Times = {};
  };

  struct Moment {
    unsigned Wave;
    uint64_t Time;
    llvm::IntrusiveRefCntPtr<const Clock> Known;

    bool isKnownTo(const Clock &C) const { return Time <= C.Times[Wave]; }
    void mergeInto(Clock &C) const;
  };

  /// A wave's store was outstanding at its barriers from this one on.
  struct Delay {
    uint64_t Barrier, ArrivalTime;
  };

  struct HeldStore {
    unsigned Wave;
    LateStore Store;
    Delay Since;
    /// The wave's first moment after the last of those barriers.
    uint64_t Until;
  };

  struct Access {
    Moment When;
    uint64_t Instruction;
    uint32_t Old, New;
    AccessKind Kind;
    uint8_t Bytes, ChangedBytes = 0;
    /// How many times in a row this read was shown an old value.
    uint16_t Polls = 0;
    std::optional<Delay> Delayed;
  };

  struct Word {
    /// Oldest first, and only the last of each sort from each wave.
    std::vector<Access> History;
    bool IsFlag = false, IsSuspect = false;
  };

  bool isOrdered(const Moment &M) const {
    return M.Wave == Current || M.isKnownTo(*Now[Current].Known);
  }
  /// Arriving at a barrier takes a moment of its own.
  uint64_t nextArrival(unsigned Wave) const { return Now[Wave].Time + 1; }
  Word &recentHistory(uint32_t Index);
  void acquire(const Moment &M);
  void acquireWrites(const Word &W);
  void suspect(uint32_t Index, const Access &Earlier, AccessKind Kind);
  void record(Word &W, Access New);

  std::vector<Word> Words;
  llvm::DenseMap<uint64_t, llvm::SmallVector<Moment, 1>> GlobalWrites;
  /// By the index of each word that they touch.
  llvm::DenseMap<uint64_t, HeldStore> HeldGlobalStores;
  std::vector<Race> Suspects;

  std::vector<Moment> Now;
  /// What the open barrier has collected, what the last one hands out, and
  /// what every wave knows.
  Clock Arrived, Completed, Settled;
  uint32_t YetToLeave = 0;

  unsigned Current = 0;
  uint64_t CurrentInstruction = 0;
  llvm::IntrusiveRefCntPtr<Clock> Acquired;
  bool ShowedOldValue = false;
};

} // namespace wavelower::sim

#endif
