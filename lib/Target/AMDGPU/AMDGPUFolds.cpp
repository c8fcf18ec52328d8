//===- AMDGPUFolds.cpp - Scans and reductions with DPP --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Bits.h"
#include "Target/AMDGPU/AMDGPUWave.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavelower;
using namespace wavelower::amdgpu;

/// Only a move whose absent lanes read 0 is folded into a 64-bit multiply-add.
/// Complemented, they read no 0.
Value *AMDGPUWave::moveFor(Combiner Op, DPP Pattern, Value *V,
                           Value *Otherwise) {
  if (Op != Combiner::Mul || !V->getType()->isIntegerTy() ||
      !isPresent(Fault::DPPInWideInstruction))
    return move(Pattern, V, Otherwise);
  return B.CreateNot(
      move(Pattern, B.CreateNot(V), B.CreateNot(identityOf(Op, V->getType()))));
}

/// The rows in the upper half of each run of 2 * \p Half lanes.
static uint8_t upperRows(unsigned Half) {
  return Half == RowSize ? 0b1010 : 0b1100;
}

/// Gives the upper half of each run of 2 * \p Half lanes the value of the last
/// lane of its lower half, and the lower half \p Identity.
Value *AMDGPUWave::carryInto(unsigned Half, Value *V, Value *Identity) {
  bool IsBetweenRows = Half == RowSize;
  DPP Pattern = IsBetweenRows ? DPP::broadcastLane15() : DPP::broadcastLane31();
  if (!Features.HasCrossRowDPP) {
    V = IsBetweenRows ? readPairedRow(V, /*Selectors=*/~0ULL)
                      : asVector(readLane({}, V, B.getInt32(31)));
    Pattern = DPP::quadXor(0);
  }
  Pattern.Rows = upperRows(Half);
  return move(Pattern, V, Identity);
}

/// carryInto(), in fewer registers. The move does not fuse with a float sum, so
/// each word needs a register of zeros, and the back end sets those far ahead.
Value *AMDGPUWave::carryIntoFloatSum(unsigned Half, Value *V) {
  Value *Zero = Constant::getNullValue(V->getType());
  bool IsBetweenRows = Half == RowSize;
  if (!Features.HasCrossRowDPP) {
    // For one word, the mask would take an instruction more.
    if (size() != 2 * RowSize || !V->getType()->isDoubleTy())
      return carryInto(Half, V, Zero);
    V = pinAgainst(B, Fault::PermlaneSunkIntoBranch,
                   readPairedRow(V, /*Selectors=*/~0ULL));
    return B.CreateSelect(isIn(B.getInt32(~0U << RowSize)), V, Zero);
  }
  // There, the zero that has extended an index is often at hand.
  if (IsBetweenRows && B.GetInsertBlock()->isEntryBlock())
    return carryInto(Half, V, Zero);
  DPP Pattern = IsBetweenRows ? DPP::broadcastLane15() : DPP::broadcastLane31();
  Pattern.Rows = upperRows(Half);
  return mapWords(B, V, [&](Value *Word) {
    // A word's distance from itself is a zero that has to wait for the word.
    Value *Old = B.CreateIntrinsic(B.getInt32Ty(), Intrinsic::amdgcn_sad_u8,
                                   {Word, Word, B.getInt32(0)});
    return emitDPP(B, Pattern, Word, Old, /*ReadsZero=*/false);
  });
}

/// A lane only ever reads lanes below it, so the absent lanes at the top of a
/// short wave do no harm.
WaveScan AMDGPUWave::scanPrefix(Combiner Op, Value *V, unsigned Width,
                                Value *LastLane, bool SavesRegisters) {
  bool IsFloatSum = Op == Combiner::Add && V->getType()->isFloatingPointTy();
  Value *Identity = identityOf(Op, V->getType());
  for (unsigned Distance = 1; Distance < std::min(Width, RowSize);
       Distance *= 2)
    V = combine(B, Op, moveFor(Op, DPP::rowShiftRight(Distance), V, Identity),
                V);

  Value *Exclusive = moveFor(Op, DPP::rowShiftRight(1), V, Identity);
  for (unsigned Half = RowSize; Half < Width; Half *= 2) {
    Value *Carry = SavesRegisters && IsFloatSum ? carryIntoFloatSum(Half, V)
                                                : carryInto(Half, V, Identity);
    V = combine(B, Op, Carry, V);
    Exclusive = combine(B, Op, Carry, Exclusive);
  }
  if (Features.HasCrossRowDPP && Width > RowSize)
    Exclusive = move(DPP::waveShiftRight(), V, Identity);
  return {V, Exclusive, readLane({}, V, LastLane)};
}

Value *AMDGPUWave::asVector(Value *V) {
  return Features.HasVOP3DPP ? pinAgainst(B, Fault::ScalarInDPPOperand, V) : V;
}

WaveScan AMDGPUWave::scan(const LaneSet &Lanes, Combiner Op, Value *V) {
  if (Lanes.IsPrefix) {
    // In HIP the code for other block sizes adds to the registers in use.
    bool SavesRegisters =
        languageOf(*B.GetInsertBlock()->getModule()) == Language::Offload;
    WaveScan Scan = scanPrefix(Op, asVector(V), Lanes.Width,
                               lastOfLowBits(B, Lanes.Mask), SavesRegisters);
    // It may be a bare move.
    Scan.Exclusive = pinAgainst(B, Fault::DPPInWideInstruction, Scan.Exclusive);
    return Scan;
  }

  V = enterWholeWave(V, identityOf(Op, V->getType()));
  WaveScan All = scanPrefix(Op, V, Lanes.Width, B.getInt32(Lanes.Width - 1));
  return {leaveWholeWave(All.Inclusive), leaveWholeWave(All.Exclusive),
          leaveWholeWave(All.Total)};
}

/// Gives every lane the fold of its run of \p Size lanes. All of
/// them must be running. After each step a run's lanes agree, so any lane of
/// the neighbouring run will do, and a mirror serves as well as an exchange.
Value *AMDGPUWave::butterfly(Combiner Op, Value *V, unsigned Size) {
  assert(isPowerOf2_32(Size) && Size <= 2 * RowSize && "no such run of lanes");
  constexpr DPP WithinRow[] = {DPP::quadXor(1), DPP::quadXor(2),
                               DPP::halfRowMirror(), DPP::rowMirror()};
  for (DPP Step : ArrayRef(WithinRow).take_front(Log2_32(Size)))
    V = combine(B, Op, moveFor(Op, Step, V), V);
  return Size > RowSize ? combine(B, Op, shuffleXor({}, V, RowSize), V) : V;
}

/// With every lane present no step needs an identity or a row mask, so each is
/// one instruction even for floats.
Value *AMDGPUWave::reduceFull(Combiner Op, Value *V, unsigned Width) {
  assert(isPowerOf2_32(Width) && Width <= size() && "no such run of lanes");
  if (Features.HasCrossRowDPP) {
    V = butterfly(Op, V, std::min(Width, RowSize));
    for (unsigned Half = RowSize; Half < Width; Half *= 2) {
      DPP Carry =
          Half == RowSize ? DPP::broadcastLane15() : DPP::broadcastLane31();
      V = combine(B, Op, moveFor(Op, Carry, V), V);
    }
  } else {
    V = butterfly(Op, V, std::min(Width, 32U));
    if (Width > 32)
      V = combine(B, Op, readLane({}, V, B.getInt32(31)), V);
  }
  return readLane({}, V, B.getInt32(Width - 1));
}

Value *AMDGPUWave::reduce(const LaneSet &Lanes, Combiner Op, Value *V) {
  if (!Lanes.IsPrefix) {
    V = enterWholeWave(V, identityOf(Op, V->getType()));
    return leaveWholeWave(reduceFull(Op, V, PowerOf2Ceil(Lanes.Width)));
  }
  auto *Known = dyn_cast<ConstantInt>(countBits(B, Lanes.Mask));
  if (Known && Known->getValue().isPowerOf2())
    return reduceFull(Op, asVector(V), Known->getZExtValue());
  if (Features.HasCrossRowDPP || Lanes.Width <= RowSize || Lanes.Width > 32 ||
      !identityOf(Op, V->getType())->isNullValue())
    return scan(Lanes, Op, V).Total;

  // An absent lane reads as 0, so lane 0 can gather them all with no row mask.
  V = asVector(V);
  for (unsigned Distance = 1; Distance < RowSize; Distance *= 2)
    V = combine(B, Op, move(DPP::rowShiftLeft(Distance), V), V);
  V = combine(B, Op, readPairedRow(V, /*Selectors=*/0), V);
  return readLane(Lanes, V, B.getInt32(0));
}

Value *AMDGPUWave::reduceClusters(const LaneSet &Lanes, Combiner Op, Value *V,
                                  unsigned Size) {
  if (Lanes.fillsRunsOf(Size))
    return butterfly(Op, pinAgainst(B, Fault::ScalarInDPPOperand, V), Size);
  return leaveWholeWave(
      butterfly(Op, enterWholeWave(V, identityOf(Op, V->getType())), Size));
}
