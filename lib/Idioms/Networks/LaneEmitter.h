//===- LaneEmitter.h - Code for the first lanes of a group ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_LANEEMITTER_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_LANEEMITTER_H

#include "Idioms/Context.h"
#include "Target/Shuffler.h"
#include <map>

namespace wavelower {

/// Emits code that the first few work-items of a group run together, all in one
/// wave and with no other lane.
class LaneEmitter {
public:
  LaneEmitter(const IdiomContext &C, unsigned GroupItems);

  /// A power of two.
  /// More live words could cost a small kernel its occupancy. AMD's chips with
  /// waves of 32 have the most registers for each lane.
  unsigned maxPressure() const {
    return C.Target.runsInLockStep() && C.Wave.size() == 32 ? 36 : 24;
  }
  unsigned count() const { return Lanes.Width; }
  const LaneSet &lanes() const { return Lanes; }
  WaveEmitter &wave() const { return C.Wave; }
  llvm::IRBuilderBase &builder() const { return C.B; }

  /// For each word. Nothing if there is no short code for it.
  std::optional<unsigned> costOfMove(const LaneSources &Sources);

  /// Begins the code, in which \p LocalId is the lane's number.
  void begin(llvm::Value *LocalId) { Lane = LocalId; }
  llvm::Value *lane() const { return Lane; }
  llvm::Value *isIn(LaneMask Mask);
  /// A placeholder, until finishMoves() can see what uses it.
  llvm::Value *move(llvm::Value *V, const LaneSources &Sources);
  void finishMoves();

private:
  std::optional<LaneCode> planMove(MoveRequest Request) const;

  const IdiomContext &C;
  std::unique_ptr<Shuffler> Shuffles;
  LaneSet Lanes;
  llvm::Value *Lane = nullptr;
  std::vector<std::pair<llvm::Instruction *, LaneSources>> Moves;
  std::map<LaneSources, std::optional<unsigned>> Costs;
};

/// All the lanes that a wave was launched with.
LaneSet wholeWave(const IdiomContext &C);

/// Makes what each of \p Lanes did to local memory visible to the others.
void emitWaveBarrier(const IdiomContext &C, const LaneSet &Lanes);

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_LANEEMITTER_H
