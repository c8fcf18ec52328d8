//===- Leader.cpp - One lane that acts for its wave -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/Leader.h"
#include "Support/Bits.h"
#include "Support/ControlFlow.h"

using namespace llvm;
using namespace wavelower;

Value *wavelower::isFirstOf(IRBuilderBase &B, WaveEmitter &Wave,
                            const LaneSet &Lanes) {
  if (Lanes.IsPrefix)
    return Wave.isIn(ConstantInt::get(Lanes.Mask->getType(), 1));
  return B.CreateIsNull(Wave.countBelow(Lanes.Mask));
}

Value *wavelower::isLastOf(IRBuilderBase &B, WaveEmitter &Wave,
                           const LaneSet &Lanes) {
  assert(Lanes.IsPrefix && "only a mask without gaps has one highest edge");
  return Wave.isIn(B.CreateXor(Lanes.Mask, B.CreateLShr(Lanes.Mask, 1)));
}

Value *wavelower::issueOnce(IRBuilderBase &B, WaveEmitter &Wave,
                            const LaneSet &Lanes, Value *Inclusive,
                            Value *Total,
                            function_ref<Value *(Value *)> Issue) {
  // The last lane of a prefix has the total already.
  bool IsLastsTurn = Lanes.IsPrefix && Inclusive;
  if (IsLastsTurn)
    Total = Wave.computeHere(Inclusive);
  Value *Old = emitIf(
      B, IsLastsTurn ? isLastOf(B, Wave, Lanes) : isFirstOf(B, Wave, Lanes),
      [&] { return Issue(Total); }, PoisonValue::get(Total->getType()));
  return IsLastsTurn ? Wave.readLane(Lanes, Old, highestBit(B, Lanes.Mask))
                     : Wave.readFirstLane(Lanes, Old);
}
