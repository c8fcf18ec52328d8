//===- Wave.h - The state of a running kernel -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SIM_WAVE_H
#define WAVELOWER_LIB_SIM_WAVE_H

#include "Sim/Assembly.h"
#include "Sim/Launch.h"
#include "Sim/Memory.h"
#include "Sim/WeakMemory.h"
#include "llvm/ADT/Twine.h"
#include <deque>

namespace wavelower::sim {

struct Group;
struct Wave;

/// What all groups of a run share.
struct LaunchState {
  GlobalMemory &Memory;
  Statistics Counts;
  /// Grows whenever something happens that a spinning wave could notice.
  uint64_t Changes = 0;
  /// Waves that a barrier has let go and the scheduler has yet to take back.
  std::vector<Wave *> Released;
  /// Why the run must stop, if it must.
  std::string Fault;
  /// The instruction that was not waited for, if that is why.
  std::optional<uint64_t> Unawaited;
  /// Null if every wave sees a store at once.
  std::unique_ptr<WeakMemory> Weak;
};

/// A load of a word that reaches past the end of its buffer or of LDS. That is
/// how LLVM begins an 8- or 16-bit atomic, so it is an error only if no atomic
/// on the word follows.
struct OverhangingLoad {
  uint64_t Address, Instruction;
  std::string Fault;
};

/// Why a wave gives up its turn.
enum class Yield : uint8_t {
  No,
  SharedAccess,
  Looped,
  Slept,
  Stuck,
  AtBarrier,
  Ended,
  Faulted
};

/// Calls \p Visit with the number of each lane in \p Mask, lowest first.
template <typename Fn> void forEachLane(uint64_t Mask, Fn Visit) {
  for (; Mask; Mask &= Mask - 1)
    Visit(unsigned(llvm::countr_zero(Mask)));
}

struct Wave {
  /// Registers and scratch start as junk.
  Wave(LaunchState &Shared, Group &Parent, unsigned Index, const Target &T,
       uint32_t ScratchBytes, Random &Junk);

  LaunchState &Shared;
  Group &Parent;
  const Target &For;
  const unsigned Index, Lanes, VectorRegisters;

  /// The addresses of the running instruction and of the next one.
  uint64_t Here = 0, PC = 0;
  /// The MODE register: rounding in bits 0 to 3, denormals in bits 4 to 7.
  uint32_t Mode = 0;
  /// One bit each for the three sources and the result that M0 indexes.
  uint8_t IndexedOperands = 0;
  std::array<uint32_t, sgpr::Count> Sgprs;
  std::vector<uint32_t> Vgprs;
  PrivateMemory Scratch;
  WaitCounters Counters;
  std::vector<OverhangingLoad> Overhangs;
  Yield Yielded = Yield::No;
  uint64_t LoopsSinceLdsAccess = 0;
  /// Its compute unit, where memory is weak.
  unsigned Unit = 0;

  uint64_t allLanes() const { return UINT64_MAX >> (64 - Lanes); }
  uint64_t laneMask(unsigned Register) const {
    return (Sgprs[Register] | uint64_t(Sgprs[Register + 1]) << 32) & allLanes();
  }
  uint64_t exec() const { return laneMask(sgpr::Exec); }
  uint32_t &scc() { return Sgprs[sgpr::Scc]; }
  uint32_t *vgpr(unsigned Register) {
    assert(Register * MaxLanes < Vgprs.size() && "decoding checks registers");
    return &Vgprs[Register * MaxLanes];
  }

  /// The value of any operand in one lane, of up to 64 bits.
  uint64_t read(const Operand &Op, unsigned Lane = 0) const {
    if (Op.Is == Operand::Scalar)
      return Sgprs[Op.Register] |
             (Op.Words > 1 ? uint64_t(Sgprs[Op.Register + 1]) << 32 : 0);
    if (Op.Is != Operand::Vector)
      return Op.Value;
    const uint32_t *Low = &Vgprs[Op.Register * MaxLanes + Lane];
    return Low[0] | (Op.Words > 1 ? uint64_t(Low[MaxLanes]) << 32 : 0);
  }

  /// Writing to anything but a scalar register, such as null, does nothing.
  void writeScalar(const Operand &Op, uint64_t Value) {
    if (Op.Is != Operand::Scalar)
      return;
    Sgprs[Op.Register] = Value;
    if (Op.Words > 1)
      Sgprs[Op.Register + 1] = Value >> 32;
  }

  void writeVector(unsigned Register, const uint32_t *Values, uint64_t Mask) {
    copyLanes(vgpr(Register), Values, Mask);
  }

  void copyLanes(uint32_t *Row, const uint32_t *Values, uint64_t Mask) const {
    if (Mask == allLanes())
      std::memcpy(Row, Values, Lanes * 4);
    else
      forEachLane(Mask, [&](unsigned Lane) { Row[Lane] = Values[Lane]; });
  }

  void jump(uint64_t Address) {
    if (Address < PC)
      Yielded = Yield::Looped;
    PC = Address;
  }

  /// Stops the run once this instruction returns. The first reason is kept.
  void fail(const llvm::Twine &Reason);

  /// Counts the running instruction as an access that will write \p Result.
  void issue(Queue Q, RegisterSpan Result = {});
  /// Fails if \p Registers wait for the result of an access.
  void checkArrived(RegisterSpan Registers);

  /// To be called after each backward jump. True if the wave is back in a state
  /// that it has been in and nothing has changed, so that it would loop for
  /// ever.
  bool isStuck();

private:
  uint64_t hashState() const;
  void failOnLateResult(const LateResult &Late);

  struct {
    uint64_t Changes = 0, Loops = 0, PC = 0, Hash = 0;
    unsigned ComparisonsLeft = 0;
  } Watch;
};

/// A work-group and its barrier.
struct Group {
  Group(std::array<uint32_t, 3> Id, uint32_t LdsBytes, Random &Junk)
      : Id(Id), Lds(LdsBytes, Junk) {}

  const std::array<uint32_t, 3> Id;
  /// Which of the kernels that run together it belongs to.
  unsigned Kernel = 0;
  LocalMemory Lds;
  std::deque<Wave> Waves;
  /// One bit for each wave: it has not ended; it has signalled the open
  /// barrier; it has signalled a complete one and not waited yet; it is
  /// blocked.
  uint32_t Live = 0, Signalled = 0, MayPass = 0, Waiting = 0;
  /// Set once it is clear that the word is not a flag.
  std::optional<Race> FoundRace;
  bool ChecksRaces = false;

  /// Returns whether \p W is the first to arrive.
  bool signalBarrier(Wave &W);
  void waitAtBarrier(Wave &W);
  /// A barrier does not wait for a wave that has ended.
  void end(Wave &W);

private:
  void holdBackStores(Wave &W);
  void arrive(Wave &W);
  void pass(Wave &W);
};

} // namespace wavelower::sim

#endif
