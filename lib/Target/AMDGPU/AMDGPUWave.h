//===- AMDGPUWave.h - Wave operations on AMDGPU ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_TARGET_AMDGPU_AMDGPUWAVE_H
#define WAVELOWER_LIB_TARGET_AMDGPU_AMDGPUWAVE_H

#include "Target/AMDGPU/AMDGPU.h"
#include "Target/AMDGPU/AMDGPUDPP.h"
#include "Target/AMDGPU/AMDGPUWorkarounds.h"

namespace wavelower::amdgpu {

class AMDGPUSplitWave;

/// Lane moves are in AMDGPULanes.cpp, folds in AMDGPUFolds.cpp.
class AMDGPUWave : public WaveEmitter {
public:
  AMDGPUWave(llvm::IRBuilderBase &B, const Chip &Features)
      : B(B), Features(Features) {}

  unsigned size() const override { return Features.WaveSize; }
  std::unique_ptr<SplitWave> split(unsigned Size) override;

  uint64_t localMemoryBytes() const override {
    return Features.LocalMemoryBytes;
  }

  unsigned foldsSeriallyUpTo() const override { return 4; }
  unsigned rowSize() const override { return RowSize; }

  llvm::Value *laneId() override;
  llvm::Value *activeLanes() override;
  llvm::Value *ballot(const LaneSet &Lanes, llvm::Value *Predicate) override;
  llvm::Value *isIn(llvm::Value *Mask) override;
  llvm::Value *countBelow(llvm::Value *Mask) override;
  llvm::Value *assumeUniform(llvm::Value *V) override;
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
                              unsigned Size) override;
  llvm::Value *keepInEachLane(llvm::Value *V) override;
  llvm::Value *computeHere(llvm::Value *V) override;
  std::unique_ptr<Shuffler> createShuffler() override;
  void converge(const LaneSet &Lanes) override;
  bool waitForLocalStores() override;
  void pause() override;
  void nap() override;
  llvm::Value *clock() override;

private:
  friend class AMDGPUSplitWave;

  /// Calls \p Id on each word of \p V, with \p Rest as its other arguments.
  llvm::Value *callOnWords(llvm::Intrinsic::ID Id, llvm::Value *V,
                           llvm::ArrayRef<llvm::Value *> Rest = {});
  /// A lane that has no source, or whose row is not written, gets \p Otherwise.
  llvm::Value *move(DPP Pattern, llvm::Value *V,
                    llvm::Value *Otherwise = nullptr);
  /// Lane i reads the lane of the row paired with its own that nibble i of
  /// \p Selectors names.
  llvm::Value *readPairedRow(llvm::Value *V, uint64_t Selectors);
  llvm::Value *permute(llvm::Value *V, llvm::Value *Lane);
  llvm::Value *shuffleBySwappingHalves(llvm::Value *V, llvm::Value *Lane);
  llvm::Value *shuffleByReadingLanes(const LaneSet &Lanes, llvm::Value *V,
                                     llvm::Value *Lane);

  /// Between these two, all lanes run; the inactive ones start with \p Filler.
  llvm::Value *enterWholeWave(llvm::Value *V, llvm::Value *Filler);
  llvm::Value *leaveWholeWave(llvm::Value *V);

  /// move(), for an operand of \p Op.
  llvm::Value *moveFor(Combiner Op, DPP Pattern, llvm::Value *V,
                       llvm::Value *Otherwise = nullptr);
  llvm::Value *asVector(llvm::Value *V);
  WaveScan scanPrefix(Combiner Op, llvm::Value *V, unsigned Width,
                      llvm::Value *LastLane, bool SavesRegisters = false);
  llvm::Value *carryInto(unsigned Half, llvm::Value *V, llvm::Value *Identity);
  llvm::Value *carryIntoFloatSum(unsigned Half, llvm::Value *V);
  llvm::Value *butterfly(Combiner Op, llvm::Value *V, unsigned Size);
  llvm::Value *reduceFull(Combiner Op, llvm::Value *V, unsigned Width);

  llvm::IRBuilderBase &B;
  Chip Features;
};

} // namespace wavelower::amdgpu

#endif
