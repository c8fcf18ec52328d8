//===- WeakMemory.h - Caches and accesses that finish late ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SIM_WEAKMEMORY_H
#define WAVELOWER_LIB_SIM_WEAKMEMORY_H

// A model of what LLVM's AMDGPUUsage allows between the waves and global
// memory. docs/simulator.md describes it.

#include "Sim/Memory.h"
#include "Sim/WaitCounters.h"
#include <bitset>

namespace wavelower::sim {

struct Group;
struct LaunchState;
struct Wave;

/// A set of the caches that a wave reads through.
struct CacheSet {
  /// A compute unit's own: L1 on gfx9, and L0 from gfx10 on.
  bool Near = false;
  /// The L1 of gfx10 and gfx11, which compute units share.
  bool Far = false;
  bool Scalar = false;
};

/// What the scope bits of an access ask for.
struct CachePolicy {
  CacheSet Bypassed;
  /// A store stays in its chiplet's L2, waited for or not, until a write-back.
  bool StaysDirty = false;

  /// Takes the bits from \p A. The second result is whether it had any.
  static std::pair<CachePolicy, bool> take(Assembly &A);
};

class WeakMemory {
public:
  WeakMemory(LaunchState &Shared, uint64_t Seed) : Shared(Shared), Dice(Seed) {}

  /// Gives each wave of \p G a compute unit.
  void place(Group &G);

  /// One vector instruction: begin(), an access for each lane, and end() once
  /// it is in the wave's counters. A load or store that \p MayBeLate is
  /// perhaps carried out only when it is waited for.
  void begin(Wave &W, CachePolicy Policy, bool Writes, bool MayBeLate,
             RegisterSpan Loaded);
  /// Returns false if the words will go to \p Register later.
  bool load(uint64_t Address, unsigned Bytes, void *Out, uint32_t *Register);
  void store(uint64_t Address, unsigned Bytes, const void *In);
  /// The caller goes on to update memory itself.
  void prepareAtomic(uint64_t Address, unsigned Bytes);
  void end(Queue Q);

  void loadScalar(Wave &W, CachePolicy Policy, uint64_t Address, unsigned Bytes,
                  void *Out);
  void invalidate(Wave &W, CacheSet Caches);
  /// The dirty stores finish with the store that \p W has just counted.
  void writeBack(Wave &W);

  /// Carries out what the counters of \p W show to have finished.
  void catchUp(Wave &W);
  /// Its stores live on.
  void forget(Wave &W);
  /// Now and then, lets some accesses finish by themselves.
  void tick();
  /// Returns whether any were outstanding.
  bool finishAll();

private:
  static constexpr unsigned LineBytes = 64, Lines = 256, Pairs = 4,
                            MaxBatches = 16;

  struct Line {
    uint64_t Address = 0;
    std::array<uint8_t, LineBytes> Bytes;
  };
  /// Direct-mapped.
  using Cache = std::array<Line, Lines>;

  /// One lane's part of a late instruction.
  struct Item {
    uint64_t Address;
    unsigned Bytes;
    /// Null for a store.
    uint32_t *Register;
    std::array<uint32_t, 4> Data;
  };
  struct Batch {
    Wave *Owner;
    CachePolicy Policy;
    RegisterSpan Loaded;
    Queue In;
    uint64_t Serial;
    std::vector<Item> Items;
  };

  struct Unit {
    Cache Near;
    /// No two touch one line, so they may finish in any order.
    std::vector<Batch> Late;
    /// By its place in a cache, each line that they may touch.
    std::bitset<Lines> Touched;
  };

  static unsigned placeOf(uint64_t Address);
  void orderAfterLateAccesses(uint64_t Address, unsigned Bytes);
  void readThrough(llvm::ArrayRef<Cache *> Path, uint64_t Address,
                   unsigned Bytes, void *Out);
  const Line &fetch(llvm::ArrayRef<Cache *> Path, uint64_t Address);
  void evict(Cache &From, uint64_t Address, unsigned Bytes);
  void read(unsigned Number, const Batch &For, uint64_t Address, unsigned Bytes,
            void *Out);
  void write(unsigned Number, uint64_t Address, unsigned Bytes, const void *In);
  bool finishIf(unsigned Number, llvm::function_ref<bool(const Batch &)> IsDue);
  bool finish(unsigned Number);

  LaunchState &Shared;
  Random Dice;
  std::array<Unit, 2 * size_t(Pairs)> Units;
  /// One of each for a pair of units.
  std::array<Cache, Pairs> Far, Scalar;
  /// The running instruction.
  Batch Current;
  bool IsLate = false;
};

} // namespace wavelower::sim

#endif
