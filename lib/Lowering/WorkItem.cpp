//===- WorkItem.cpp - A work-item's place in its group and wave -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/WorkItem.h"
#include "Support/Bits.h"
#include "Target/Leader.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace wavelower;

Value *WorkItem::localId(unsigned Dim) {
  if (Shape.Size[Dim] == 1)
    return B.getInt32(0);
  auto *Id = cast<CallInst>(Launch.localId(Dim));
  // The call may be moved out of a branch that assumes more.
  APInt Bound(32, Promised.Size[Dim] ? Promised.Size[Dim] : Promised.MaxItems);
  Id->addRangeRetAttr({APInt(32, 0), Bound});
  Id->addRetAttr(Attribute::NoUndef);
  return Id;
}

Value *WorkItem::enqueuedSize(unsigned Dim) {
  return Shape.Size[Dim] ? B.getInt32(Shape.Size[Dim])
                         : Launch.enqueuedSize(Dim);
}

Value *WorkItem::localSize(unsigned Dim) {
  Value *Enqueued = enqueuedSize(Dim);
  return Shape.NeverShort || Shape.Size[Dim] == 1
             ? Enqueued
             : Launch.localSize(Dim, Enqueued);
}

Value *WorkItem::globalId(unsigned Dim) {
  // A grid has fewer than 2^32 work-items in each dimension.
  Value *Group = Launch.groupId(Dim);
  Value *Before = B.CreateNUWMul(Group, enqueuedSize(Dim));
  return B.CreateNUWAdd(Before, localId(Dim));
}

Value *WorkItem::globalSize(unsigned Dim) {
  return Launch.globalSize(Dim, enqueuedSize(Dim),
                           Shape.NeverShort || Shape.Size[Dim] == 1);
}

Value *WorkItem::groupCount(unsigned Dim) {
  return Launch.groupCount(Dim, enqueuedSize(Dim),
                           Shape.NeverShort || Shape.Size[Dim] == 1);
}

Value *WorkItem::linearize(ArrayRef<Value *> Ids) {
  assert(Ids.size() == 3 && "there is an id for each dimension");
  Value *Linear = Ids[2];
  for (unsigned Dim : {1, 0}) {
    auto *Known = dyn_cast<Constant>(Linear);
    Linear = Known && Known->isNullValue()
                 ? Ids[Dim]
                 : B.CreateAdd(B.CreateMul(Linear, localSize(Dim)), Ids[Dim]);
  }
  return Linear;
}

Value *WorkItem::linearId() {
  return linearize({localId(0), localId(1), localId(2)});
}

Value *WorkItem::product(Value *(WorkItem::*Size)(unsigned)) {
  Value *Items = (this->*Size)(0);
  for (unsigned Dim : {1, 2})
    Items = B.CreateNUWMul(Items, (this->*Size)(Dim));
  return Items;
}

unsigned WorkItem::exactItems() const {
  bool IsFixed = Shape.MinItems == Shape.MaxItems &&
                 (Shape.NeverShort || Shape.MaxItems == 1);
  return IsFixed ? Shape.MaxItems : 0;
}

Value *WorkItem::isFirstInGroup() {
  Value *Ids = localId(0);
  for (unsigned Dim : {1, 2})
    Ids = B.CreateOr(Ids, localId(Dim));
  return B.CreateIsNull(Ids);
}

Value *WorkItem::groupItems() {
  return exactItems() ? B.getInt32(exactItems())
                      : product(&WorkItem::localSize);
}

Value *WorkItem::enqueuedItems() {
  return Shape.MinItems == Shape.MaxItems ? B.getInt32(Shape.MaxItems)
                                          : product(&WorkItem::enqueuedSize);
}

Value *WorkItem::isIn(LikelyGroup Likely) {
  assert(canNarrow() && "the test would not be exact");
  return atEntry(GroupTests[{Likely.MaxItems, Likely.IsExactRow}],
                 [&] { return emitTest(Likely); });
}

Value *WorkItem::emitTest(LikelyGroup Likely) {
  Value *Limit = B.getInt32(Likely.MaxItems);
  if (!Likely.IsExactRow) {
    Value *Items = groupItems();
    Value *IsWhole = B.CreateIsNull(B.CreateAnd(Items, Wave->size() - 1));
    return Likely.MaxItems >= Shape.MaxItems
               ? IsWhole
               : B.CreateAnd(IsWhole, B.CreateICmpULE(Items, Limit));
  }
  Value *X = localSize(0);
  if (Likely.MaxItems == Shape.MaxItems)
    return B.CreateICmpEQ(X, Limit);
  // One comparison serves all three sizes, as none of them is 0.
  Value *XY = B.CreateOr(X, B.CreateShl(localSize(1), 16));
  Value *Z = Shape.Size[2] ? localSize(2) : Launch.sizeZOfFullGroups();
  return B.CreateICmpEQ(B.CreateMul(XY, Z), B.CreateOr(Limit, 1 << 16));
}

void WorkItem::inBranch(std::optional<LikelyGroup> Likely,
                        function_ref<void()> Emit) {
  SaveAndRestore Narrowed(Shape);
  SaveAndRestore InBranch(IsInBranch, true);
  SaveAndRestore Whole(HasWholeWaves, Likely && !Likely->IsExactRow);
  if (Likely) {
    Shape.MaxItems = Likely->MaxItems;
    Shape.MinItems = Likely->IsExactRow ? Likely->MaxItems : 1;
    if (Likely->IsExactRow)
      Shape.Size = {Likely->MaxItems, 1, 1};
  }
  Emit();
}

unsigned WorkItem::minLanes() const {
  if (HasWholeWaves)
    return Wave->size();
  return exactItems() ? (exactItems() - 1) % Wave->size() + 1 : 1;
}

Value *WorkItem::laneId() {
  if (Shape.Size[1] == 1 && Shape.Size[2] == 1)
    return B.CreateAnd(localId(0), Wave->size() - 1);
  return Wave->laneId();
}

Value *WorkItem::waveIndex() {
  if (isOneWave())
    return B.getInt32(0);
  return B.CreateLShr(linearId(), Log2_32(Wave->size()));
}

/// The optimiser can neither hoist nor merge what looks at other lanes. For
/// what is the same throughout a function, this does it.
Value *WorkItem::atEntry(WeakTrackingVH &Known, function_ref<Value *()> Emit) {
  if (IsInBranch)
    return Emit();
  if (!Known) {
    IRBuilderBase::InsertPointGuard Guard(B);
    BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
    DebugLoc Location = B.getCurrentDebugLocation();
    B.SetInsertPoint(&Entry, Entry.getFirstNonPHIOrDbgOrAlloca());
    B.SetCurrentDebugLocation(Location);
    Known = Emit();
  }
  return Known;
}

Value *WorkItem::uniformWaveIndex() {
  return atEntry(UniformWaveIndex,
                 [&] { return Wave->assumeUniform(waveIndex()); });
}

Value *WorkItem::wavesFor(Value *Items) {
  if (isOneWave())
    return B.getInt32(1);
  return B.CreateLShr(B.CreateNUWAdd(Items, B.getInt32(Wave->size() - 1)),
                      Log2_32(Wave->size()));
}

Value *WorkItem::atMostOneWave(Value *Items) {
  if (isOneWave())
    return Items;
  return B.CreateBinaryIntrinsic(Intrinsic::umin, Items,
                                 B.getInt32(Wave->size()));
}

Value *WorkItem::lanesInWave() {
  if (minLanes() == Wave->size())
    return B.getInt32(Wave->size());
  Value *Before = B.CreateShl(uniformWaveIndex(), Log2_32(Wave->size()));
  return atMostOneWave(B.CreateSub(groupItems(), Before));
}

Value *WorkItem::maxLanesInWave() {
  return Shape.MinItems >= Wave->size() ? B.getInt32(Wave->size())
                                        : atMostOneWave(enqueuedItems());
}

LaneSet WorkItem::wholeWave() {
  unsigned Width = std::min(Shape.MaxItems, Wave->size());
  // Reading the mask is cheaper than working it out, but only in lock step are
  // all lanes sure to be active.
  if (minLanes() < Width && Target.runsInLockStep())
    return {atEntry(LanesAtEntry, [&] { return Wave->activeLanes(); }),
            /*IsPrefix=*/true, Width};
  return {lowBits(B, lanesInWave(), B.getIntNTy(Wave->maskBits())),
          /*IsPrefix=*/true, Width};
}

LaneSet WorkItem::activeLanes(Value *Mask) {
  return {Mask ? Mask : Wave->activeLanes(), /*IsPrefix=*/false,
          std::min(Shape.MaxItems, Wave->size())};
}

Value *WorkItem::isFirstOf(const LaneSet &Set) {
  return wavelower::isFirstOf(B, *Wave, Set);
}

Value *WorkItem::isLastOf(const LaneSet &Set) {
  return wavelower::isLastOf(B, *Wave, Set);
}
