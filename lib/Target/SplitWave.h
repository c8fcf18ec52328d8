//===- SplitWave.h - Sub-groups that are parts of a wave ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_TARGET_SPLITWAVE_H
#define WAVELOWER_LIB_TARGET_SPLITWAVE_H

#include "Target/Wave.h"
#include "llvm/IR/IRBuilder.h"

namespace wavelower {

/// Shows each run of 8, 16 or 32 lanes as a wave of its own. What is "the same
/// in all lanes" is so only within a run, and the other runs may be elsewhere.
/// This form works on any target.
class SplitWave : public WaveEmitter {
public:
  SplitWave(llvm::IRBuilderBase &B, WaveEmitter &Whole, unsigned Size)
      : B(B), Whole(Whole), Size(Size) {
    assert(llvm::isPowerOf2_32(Size) && Size < Whole.size() && "no such runs");
  }

  /// This run's bits of a mask of the whole wave.
  llvm::Value *ownPartOf(llvm::Value *Mask);

  unsigned size() const override { return Size; }
  std::unique_ptr<SplitWave> split(unsigned Smaller) override {
    return Whole.split(Smaller);
  }
  uint64_t localMemoryBytes() const override {
    return Whole.localMemoryBytes();
  }
  unsigned foldsSeriallyUpTo() const override {
    return Whole.foldsSeriallyUpTo();
  }

  llvm::Value *laneId() override;
  llvm::Value *activeLanes() override;
  llvm::Value *ballot(const LaneSet &Lanes, llvm::Value *Predicate) override;
  llvm::Value *isIn(llvm::Value *Mask) override;
  llvm::Value *countBelow(llvm::Value *Mask) override;
  llvm::Value *assumeUniform(llvm::Value *V) override { return V; }
  llvm::Value *readFirstLane(const LaneSet &Lanes, llvm::Value *V) override;
  llvm::Value *readLane(const LaneSet &Lanes, llvm::Value *V,
                        llvm::Value *Lane) override;
  llvm::Value *shuffle(const LaneSet &Lanes, llvm::Value *V,
                       llvm::Value *Lane) override;
  llvm::Value *shuffleXor(const LaneSet &Lanes, llvm::Value *V,
                          unsigned Mask) override;
  WaveScan scan(const LaneSet &Lanes, Combiner Op, llvm::Value *V) override;
  llvm::Value *reduce(const LaneSet &Lanes, Combiner Op,
                      llvm::Value *V) override;
  llvm::Value *reduceClusters(const LaneSet &Lanes, Combiner Op, llvm::Value *V,
                              unsigned Cluster) override;

  llvm::Value *keepInEachLane(llvm::Value *V) override {
    return Whole.keepInEachLane(V);
  }
  std::unique_ptr<Shuffler> createShuffler() override { return nullptr; }
  std::optional<LaneCode> planMove(const LaneSources &Sources) override;
  void converge(const LaneSet &Lanes) override;
  void pause() override { Whole.pause(); }
  void nap() override { Whole.nap(); }
  llvm::Value *clock() override { return Whole.clock(); }

protected:
  /// The same lanes, as the whole wave numbers them.
  LaneSet inWhole(const LaneSet &Lanes);

  llvm::IRBuilderBase &B;
  WaveEmitter &Whole;
  unsigned Size;

private:
  llvm::Value *firstLane();
};

} // namespace wavelower

#endif
