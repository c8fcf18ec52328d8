//===- WorkItem.h - A work-item's place in its group and wave -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_WORKITEM_H
#define WAVELOWER_LIB_LOWERING_WORKITEM_H

#include "Target/Platform.h"
#include "llvm/ADT/MapVector.h"

namespace wavelower {

/// Groups that are common enough to get code of their own behind a test.
struct LikelyGroup {
  unsigned MaxItems;
  /// One row of exactly MaxItems, or else any number of whole waves up to that.
  bool IsExactRow;
};

/// Work-item data as i32, folded with what is known of the group's shape.
class WorkItem {
public:
  /// \p Wave may be null if nothing about waves is asked.
  WorkItem(llvm::IRBuilderBase &B, const Platform &Target, Dispatch &Launch,
           WaveEmitter *Wave, const GroupShape &Shape)
      : B(B), Target(Target), Launch(Launch), Wave(Wave), Shape(Shape),
        Promised(Shape) {}

  llvm::Value *localId(unsigned Dim);
  llvm::Value *enqueuedSize(unsigned Dim);
  llvm::Value *localSize(unsigned Dim);
  /// Without the global offset.
  llvm::Value *globalId(unsigned Dim);
  llvm::Value *globalSize(unsigned Dim);
  llvm::Value *groupCount(unsigned Dim);

  /// The linear id of the work-item with these three local ids.
  llvm::Value *linearize(llvm::ArrayRef<llvm::Value *> Ids);
  llvm::Value *linearId();
  llvm::Value *isFirstInGroup();
  llvm::Value *groupItems();
  llvm::Value *enqueuedItems();

  const GroupShape &shape() const { return Shape; }
  /// Whether a run-time test could tell more about the group's size.
  bool canNarrow() const { return Shape.NeverShort && !Shape.Size[0]; }
  /// Computed once, at the function's entry.
  llvm::Value *isIn(LikelyGroup Likely);
  /// What isIn() has given, in that order. Null where it has been deleted.
  auto groupTests() const { return llvm::make_second_range(GroupTests); }
  /// Calls \p Emit for a branch that only \p Likely groups take, or without one
  /// for the remaining branch. None of its code goes to the function's entry.
  void inBranch(std::optional<LikelyGroup> Likely,
                llvm::function_ref<void()> Emit);
  unsigned maxWaves() const {
    return llvm::divideCeil(Shape.MaxItems, Wave->size());
  }
  bool isOneWave() const { return maxWaves() == 1; }
  /// Whether every group's size is known to be a multiple of \p Count.
  bool isMultipleOf(unsigned Count) const {
    return (exactItems() && exactItems() % Count == 0) ||
           (HasWholeWaves && Wave->size() % Count == 0);
  }
  /// The fewest lanes that any wave of the group can have.
  unsigned minLanes() const;

  llvm::Value *laneId();
  llvm::Value *waveIndex();
  /// The same, in a form that the back end knows to be uniform.
  llvm::Value *uniformWaveIndex();
  /// How many waves \p Items work-items make.
  llvm::Value *wavesFor(llvm::Value *Items);
  llvm::Value *lanesInWave();
  llvm::Value *maxLanesInWave();

  /// All lanes of this wave, for a call that all of them have to make.
  LaneSet wholeWave();
  /// The lanes of \p Mask, or else those that happen to be here.
  LaneSet activeLanes(llvm::Value *Mask = nullptr);
  llvm::Value *isFirstOf(const LaneSet &Set);
  llvm::Value *isLastOf(const LaneSet &Set);

private:
  /// The size of every group, or 0 if they may differ.
  unsigned exactItems() const;
  llvm::Value *product(llvm::Value *(WorkItem::*Size)(unsigned));
  llvm::Value *emitTest(LikelyGroup Likely);
  llvm::Value *atMostOneWave(llvm::Value *Items);
  llvm::Value *atEntry(llvm::WeakTrackingVH &Known,
                       llvm::function_ref<llvm::Value *()> Emit);

  llvm::IRBuilderBase &B;
  const Platform &Target;
  Dispatch &Launch;
  WaveEmitter *Wave;
  /// They differ only within inBranch().
  GroupShape Shape, Promised;
  bool IsInBranch = false, HasWholeWaves = false;
  llvm::WeakTrackingVH UniformWaveIndex, LanesAtEntry;
  llvm::SmallMapVector<std::pair<unsigned, unsigned>, llvm::WeakTrackingVH, 4>
      GroupTests;
};

} // namespace wavelower

#endif
