//===- Wave.h - Operations across the lanes of a wave ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_TARGET_WAVE_H
#define WAVELOWER_LIB_TARGET_WAVE_H

#include "Support/Combiner.h"
#include "Target/Shuffler.h"
#include "llvm/IR/Constants.h"
#include <cstdint>
#include <memory>

namespace wavelower {

class SplitWave;

/// The lanes that execute an operation together.
struct LaneSet {
  /// A bit for each lane, as an integer of WaveEmitter::maskBits().
  llvm::Value *Mask;
  /// They are all the lanes that the wave has, so 0 to some n with no gap.
  bool IsPrefix;
  /// Lanes from this one up are absent, or their results are not used.
  unsigned Width;

  /// Whether they are known to be the first few runs of \p Size lanes.
  bool fillsRunsOf(unsigned Size) const {
    auto *Known = llvm::dyn_cast<llvm::ConstantInt>(Mask);
    return Known && Known->getValue().isMask() &&
           Known->getValue().popcount() % Size == 0;
  }
};

struct WaveScan {
  llvm::Value *Inclusive;
  llvm::Value *Exclusive;
  /// The same in every lane.
  llvm::Value *Total;
};

/// Lane moves take a value of any type; folds take i32, i64, float and double.
/// Lane numbers are i32. An operation may emit more than its caller goes on to
/// use, and nothing that is unused has a side effect.
class WaveEmitter {
public:
  virtual ~WaveEmitter() = default;

  virtual unsigned size() const = 0;
  unsigned maskBits() const { return std::max(size(), 32U); }
  /// Treats each run of \p Size lanes as a wave. It emits through this.
  virtual std::unique_ptr<SplitWave> split(unsigned Size) = 0;

  virtual uint64_t localMemoryBytes() const = 0;
  /// Up to this many values in local memory, each lane is better off combining
  /// them all itself than taking one and sharing the work.
  virtual unsigned foldsSeriallyUpTo() const = 0;
  /// Whether, in a group of this many waves, a ladder of lane moves in each
  /// costs more than a second barrier.
  virtual bool gainsByRaking(unsigned /*Waves*/) const { return false; }
  /// If not 0, scan() of a prefix this wide scans each such row of the wave.
  virtual unsigned rowSize() const { return 0; }
  /// Whether reduce() is one instruction.
  virtual bool reducesNatively(Combiner /*Op*/, llvm::Type * /*Ty*/) const {
    return false;
  }

  virtual llvm::Value *laneId() = 0;
  /// The mask of the lanes that execute this now.
  virtual llvm::Value *activeLanes() = 0;
  virtual llvm::Value *ballot(const LaneSet &Lanes, llvm::Value *Predicate) = 0;
  /// Whether this lane is in \p Mask, which is the same in all lanes.
  virtual llvm::Value *isIn(llvm::Value *Mask) = 0;
  /// How many of the lanes below this one are in \p Mask.
  virtual llvm::Value *countBelow(llvm::Value *Mask) = 0;

  /// \p V, which the caller knows to be the same in all active lanes.
  virtual llvm::Value *assumeUniform(llvm::Value *V) = 0;
  virtual llvm::Value *readFirstLane(const LaneSet &Lanes, llvm::Value *V) = 0;
  /// \p Lane is the same in all lanes.
  virtual llvm::Value *readLane(const LaneSet &Lanes, llvm::Value *V,
                                llvm::Value *Lane) = 0;
  virtual llvm::Value *shuffle(const LaneSet &Lanes, llvm::Value *V,
                               llvm::Value *Lane) = 0;
  virtual llvm::Value *shuffleXor(const LaneSet &Lanes, llvm::Value *V,
                                  unsigned Mask) = 0;

  virtual WaveScan scan(const LaneSet &Lanes, Combiner Op, llvm::Value *V) = 0;
  virtual llvm::Value *reduce(const LaneSet &Lanes, Combiner Op,
                              llvm::Value *V) = 0;
  /// \p Size is a power of two up to 32.
  virtual llvm::Value *reduceClusters(const LaneSet &Lanes, Combiner Op,
                                      llvm::Value *V, unsigned Size) = 0;

  /// \p V, for use after a loop that lanes leave at different times.
  virtual llvm::Value *keepInEachLane(llvm::Value *V) { return V; }
  /// \p V, the end of a fold, which is not to sink into a branch that uses it.
  virtual llvm::Value *computeHere(llvm::Value *V) { return V; }

  /// Null if the chip's shuffles are best left alone. It emits through this.
  virtual std::unique_ptr<Shuffler> createShuffler() = 0;
  /// A cheaper shuffle for sources that are known, if the chip has one.
  virtual std::optional<LaneCode> planMove(const LaneSources &Sources) {
    std::unique_ptr<Shuffler> Shuffles = createShuffler();
    return Shuffles ? Shuffles->planMove({Sources}) : std::nullopt;
  }

  /// No lane goes on until all are here.
  virtual void converge(const LaneSet &Lanes) = 0;
  /// Comes just before a barrier that stores to local memory reach round a
  /// loop. Returns whether the back end needed a reminder to wait for them.
  virtual bool waitForLocalStores() { return false; }
  /// Lets other waves run, in a loop that waits for one.
  virtual void pause() = 0;
  /// Sleeps for about a microsecond.
  virtual void nap() = 0;
  /// An i32 whose low bits change from one cycle to the next.
  virtual llvm::Value *clock() = 0;
};

} // namespace wavelower

#endif
