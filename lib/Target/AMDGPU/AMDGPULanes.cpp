//===- AMDGPULanes.cpp - Ballots and moves between lanes ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Bits.h"
#include "Support/ControlFlow.h"
#include "Target/AMDGPU/AMDGPUWave.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavelower;
using namespace wavelower::amdgpu;

std::unique_ptr<WaveEmitter> amdgpu::createWave(IRBuilderBase &B,
                                                const Chip &Features) {
  return std::make_unique<AMDGPUWave>(B, Features);
}

Value *AMDGPUWave::callOnWords(Intrinsic::ID Id, Value *V,
                               ArrayRef<Value *> Rest) {
  return mapWords(B, V, [&](Value *Word) {
    SmallVector<Value *, 2> Arguments{Word};
    append_range(Arguments, Rest);
    return B.CreateIntrinsic(B.getInt32Ty(), Id, Arguments);
  });
}

Value *AMDGPUWave::laneId() {
  return countBelow(Constant::getAllOnesValue(B.getIntNTy(size())));
}

Value *AMDGPUWave::activeLanes() { return ballot({}, B.getTrue()); }

Value *AMDGPUWave::ballot(const LaneSet &, Value *Predicate) {
  return B.CreateIntrinsic(B.getIntNTy(size()), Intrinsic::amdgcn_ballot,
                           {Predicate});
}

Value *AMDGPUWave::isIn(Value *Mask) {
  return B.CreateIntrinsic(B.getInt1Ty(), Intrinsic::amdgcn_inverse_ballot,
                           {Mask});
}

Value *AMDGPUWave::countBelow(Value *Mask) {
  constexpr Intrinsic::ID Halves[] = {Intrinsic::amdgcn_mbcnt_lo,
                                      Intrinsic::amdgcn_mbcnt_hi};
  Value *Count = B.getInt32(0);
  for (auto [Half, Word] : zip(Halves, splitIntoWords(B, Mask)))
    Count = B.CreateIntrinsic(B.getInt32Ty(), Half, {Word, Count});
  return Count;
}

Value *AMDGPUWave::assumeUniform(Value *V) {
  return isa<Constant>(V) ? V : callOnWords(Intrinsic::amdgcn_readfirstlane, V);
}

Value *AMDGPUWave::readFirstLane(const LaneSet &, Value *V) {
  return assumeUniform(V);
}

Value *AMDGPUWave::readLane(const LaneSet &, Value *V, Value *Lane) {
  // The instruction ignores the high bits, but cannot encode every constant.
  if (isa<ConstantInt>(Lane))
    Lane = B.CreateAnd(Lane, size() - 1);
  return callOnWords(Intrinsic::amdgcn_readlane, V, Lane);
}

Value *AMDGPUWave::move(DPP Pattern, Value *V, Value *Otherwise) {
  assert((!Otherwise || isa<Constant>(Otherwise)) && "it is an identity");
  SmallVector<Value *, 2> Words = splitIntoWords(B, V);
  SmallVector<Value *, 2> Old = splitIntoWords(
      B, Otherwise ? Otherwise : Constant::getNullValue(V->getType()));
  for (auto [Word, OldWord] : zip_equal(Words, Old)) {
    // bound_ctrl gives a lane with no source 0, which saves setting a register.
    bool ReadsZero = Pattern.Rows == AllRows && Pattern.Banks == AllBanks &&
                     cast<Constant>(OldWord)->isNullValue();
    Word = emitDPP(B, Pattern, Word, OldWord, ReadsZero);
  }
  return joinWords(B, Words, V->getType());
}

Value *AMDGPUWave::readPairedRow(Value *V, uint64_t Selectors) {
  return mapWords(B, V, [&](Value *Word) {
    return emitPermlane(B, Word, Selectors, /*FromPairedRow=*/true);
  });
}

Value *AMDGPUWave::enterWholeWave(Value *V, Value *Filler) {
  V = pinAgainst(
      B, {Fault::UniformInInactiveLanes, Fault::WholeWaveRegistersRunOut}, V);
  SmallVector<Value *, 2> Words = splitIntoWords(B, V);
  for (auto [Word, FillerWord] : zip_equal(Words, splitIntoWords(B, Filler)))
    Word = B.CreateIntrinsic(B.getInt32Ty(), Intrinsic::amdgcn_set_inactive,
                             {Word, FillerWord});
  return joinWords(B, Words, V->getType());
}

Value *AMDGPUWave::leaveWholeWave(Value *V) {
  return callOnWords(Intrinsic::amdgcn_strict_wwm, V);
}

Value *AMDGPUWave::permute(Value *V, Value *Lane) {
  Value *ByteAddress = B.CreateShl(Lane, 2);
  return mapWords(B, V, [&](Value *Word) {
    return B.CreateIntrinsic(B.getInt32Ty(), Intrinsic::amdgcn_ds_bpermute,
                             {ByteAddress, Word});
  });
}

/// Permutes each half twice, once as it is and once swapped with the other.
/// The swapped value may sit in an inactive lane, so all lanes have to run.
Value *AMDGPUWave::shuffleBySwappingHalves(Value *V, Value *Lane) {
  Value *LaneOfAll = enterWholeWave(Lane, B.getInt32(0));
  // A word at a time, because whole-wave values cannot be spilled.
  Value *FromOtherHalf = mapWords(B, V, [&](Value *Word) {
    Value *Swapped = callOnWords(Intrinsic::amdgcn_permlane64,
                                 enterWholeWave(Word, B.getInt32(0)));
    return leaveWholeWave(permute(Swapped, LaneOfAll));
  });
  Value *Crosses =
      B.CreateIsNotNull(B.CreateAnd(B.CreateXor(Lane, laneId()), 32));
  return B.CreateSelect(Crosses, FromOtherHalf, permute(V, Lane));
}

/// On gfx10 only readlane crosses the halves: one round for each source lane
/// that is read from the other half.
Value *AMDGPUWave::shuffleByReadingLanes(const LaneSet &Lanes, Value *V,
                                         Value *Lane) {
  Lane = B.CreateAnd(B.CreateFreeze(Lane), 63);
  Value *SameHalf = permute(V, Lane);
  Value *Crossing = ballot(
      Lanes, B.CreateIsNotNull(B.CreateAnd(B.CreateXor(Lane, laneId()), 32)));
  return emitIf(
      B, B.CreateIsNotNull(Crossing),
      [&] {
        DoWhile Loop(B, "wave.shuffle");
        Value *Waiting = Loop.carry(Crossing), *Result = Loop.carry(SameHalf);
        Value *Source = readLane(Lanes, Lane, lowestBit(B, Waiting));
        Value *Wants = B.CreateICmpEQ(Lane, Source);
        Result = B.CreateSelect(Wants, readLane(Lanes, V, Source), Result);
        Waiting = B.CreateAnd(Waiting, B.CreateNot(ballot(Lanes, Wants)));
        Loop.repeatWhile(B.CreateIsNotNull(Waiting), {Waiting, Result});
        return Result;
      },
      SameHalf);
}

Value *AMDGPUWave::shuffle(const LaneSet &Lanes, Value *V, Value *Lane) {
  if (Features.HasWaveWidePermute || Lanes.Width <= 32)
    return permute(V, Lane);
  return Features.HasPermlane64 ? shuffleBySwappingHalves(V, Lane)
                                : shuffleByReadingLanes(Lanes, V, Lane);
}

Value *AMDGPUWave::shuffleXor(const LaneSet &Lanes, Value *V, unsigned Mask) {
  Mask %= size();
  auto Move = [&](DPP Pattern) {
    return pinAgainst(B, Fault::DPPInWideInstruction, move(Pattern, V));
  };
  auto Permuted = [&](Value *Result) {
    return pinAgainst(B, Fault::PermlaneSunkIntoBranch, Result);
  };
  if (Mask < 4)
    return Mask ? Move(DPP::quadXor(Mask)) : V;
  if (Mask >= 32) {
    if (Mask == 32 && Features.HasPermlane64)
      return Permuted(callOnWords(Intrinsic::amdgcn_permlane64, V));
    return shuffle(Lanes, V, B.CreateXor(laneId(), Mask));
  }
  if (Features.HasCrossRowDPP) {
    // ds_swizzle's bit mode: five bits each for the and, or and xor masks.
    return callOnWords(Intrinsic::amdgcn_ds_swizzle, V,
                       B.getInt32(0x1F | Mask << 10));
  }
  if (Mask < 16)
    return Move(DPP::rowXor(Mask));
  constexpr uint64_t SameLane = 0xFEDCBA9876543210,
                     EveryNibble = 0x1111111111111111;
  return Permuted(readPairedRow(V, SameLane ^ (EveryNibble * (Mask - 16))));
}

Value *AMDGPUWave::keepInEachLane(Value *V) {
  return pinAgainst(B, Fault::ScalarCopiedAfterLoop, V);
}

Value *AMDGPUWave::computeHere(Value *V) {
  return pinAgainst(B, Fault::LastStepSunkFromMove, V);
}

void AMDGPUWave::converge(const LaneSet &) {
  B.CreateIntrinsic(B.getVoidTy(), Intrinsic::amdgcn_wave_barrier, {});
}

bool AMDGPUWave::waitForLocalStores() {
  if (!isPresent(Fault::WaitDroppedInLoop))
    return false;
  // lgkmcnt(0), with the other counters at their largest.
  uint32_t Counts = Features.HasVOP3DPP ? 0xFC07 : 0xC07F;
  CallInst *Wait = Features.HasLocalCounter
                       ? B.CreateIntrinsic(Intrinsic::amdgcn_s_wait_dscnt, {},
                                           {B.getInt16(0)})
                       : B.CreateIntrinsic(Intrinsic::amdgcn_s_waitcnt, {},
                                           {B.getInt32(Counts)});
  // Or it passes for a store, and later loads cannot be scalar.
  Wait->setOnlyAccessesInaccessibleMemory();
  return true;
}

void AMDGPUWave::pause() {
  B.CreateIntrinsic(B.getVoidTy(), Intrinsic::amdgcn_s_sleep, {B.getInt32(1)});
}

void AMDGPUWave::nap() {
  // In units of 64 cycles.
  B.CreateIntrinsic(B.getVoidTy(), Intrinsic::amdgcn_s_sleep, {B.getInt32(24)});
}

Value *AMDGPUWave::clock() {
  return B.CreateTrunc(
      B.CreateIntrinsic(B.getInt64Ty(), Intrinsic::readcyclecounter, {}),
      B.getInt32Ty());
}
