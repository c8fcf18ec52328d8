//===- AMDGPUSplitWave.cpp - Folds within parts of a wave -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Bits.h"
#include "Target/AMDGPU/AMDGPUWave.h"
#include "Target/SplitWave.h"

using namespace llvm;
using namespace wavelower;
using namespace wavelower::amdgpu;

/// DPP works on each row of 16 lanes alike, so one ladder serves all runs.
class amdgpu::AMDGPUSplitWave : public SplitWave {
public:
  AMDGPUSplitWave(AMDGPUWave &Wave, unsigned Size)
      : SplitWave(Wave.B, Wave, Size), Wave(Wave) {}

  WaveScan scan(const LaneSet &Lanes, Combiner Op, Value *V) override {
    V = Lanes.IsPrefix ? Wave.asVector(V)
                       : Wave.enterWholeWave(V, identityOf(Op, V->getType()));
    auto [Inclusive, Exclusive] =
        Size < RowSize ? scanHalfRows(Op, V) : scanRows(Op, V);
    if (Lanes.IsPrefix) {
      // It may be a bare move.
      Exclusive = pinAgainst(B, Fault::DPPInWideInstruction, Exclusive);
    } else {
      Inclusive = Wave.leaveWholeWave(Inclusive);
      Exclusive = Wave.leaveWholeWave(Exclusive);
    }
    return {Inclusive, Exclusive,
            shuffle(Lanes, Inclusive, highestBit(B, Lanes.Mask))};
  }

  Value *reduce(const LaneSet &Lanes, Combiner Op, Value *V) override {
    if (!Lanes.IsPrefix || Lanes.fillsRunsOf(Size) || Size > RowSize)
      return SplitWave::reduce(Lanes, Op, V);
    // An absent lane reads as the identity, so the first can gather them all.
    Value *Identity = identityOf(Op, V->getType());
    V = Wave.asVector(V);
    for (unsigned Distance = 1; Distance < Lanes.Width; Distance *= 2)
      V = combine(
          B, Op, Wave.moveFor(Op, DPP::rowShiftLeft(Distance), V, Identity), V);
    return readFirstLane(Lanes, V);
  }

  Value *reduceClusters(const LaneSet &Lanes, Combiner Op, Value *V,
                        unsigned Cluster) override {
    // This looks at the mask only to see whether the clusters are full.
    return Wave.reduceClusters(Lanes, Op, V, Cluster);
  }

private:
  /// The inclusive and the exclusive scan.
  using Scans = std::pair<Value *, Value *>;

  Scans scanRows(Combiner Op, Value *V) {
    WaveScan Scan = Wave.scanPrefix(Op, V, RowSize, B.getInt32(0));
    if (Size == RowSize)
      return {Scan.Inclusive, Scan.Exclusive};
    Value *Carry =
        Wave.carryInto(RowSize, Scan.Inclusive, identityOf(Op, V->getType()));
    Value *Inclusive = combine(B, Op, Carry, Scan.Inclusive);
    return {Inclusive, combine(B, Op, Carry, Scan.Exclusive)};
  }

  /// A shift crosses into the upper half of a row, so each step is masked.
  Scans scanHalfRows(Combiner Op, Value *V) {
    Value *Identity = identityOf(Op, V->getType());
    auto FromBelow = [&](unsigned Distance) -> Value * {
      DPP Shift = DPP::rowShiftRight(Distance);
      if (Distance == BankSize) {
        Shift.Banks = 0b1010;
        return Wave.moveFor(Op, Shift, V, Identity);
      }
      APInt HaveSource =
          APInt::getSplat(Wave.size(), APInt::getBitsSetFrom(Size, Distance));
      Value *Moved = Wave.move(Shift, V);
      return B.CreateSelect(Wave.isIn(B.getInt(HaveSource)), Moved, Identity);
    };
    for (unsigned Distance = 1; Distance < Size; Distance *= 2)
      V = combine(B, Op, FromBelow(Distance), V);
    return {V, FromBelow(1)};
  }

  AMDGPUWave &Wave;
};

std::unique_ptr<SplitWave> AMDGPUWave::split(unsigned Size) {
  return std::make_unique<AMDGPUSplitWave>(*this, Size);
}
