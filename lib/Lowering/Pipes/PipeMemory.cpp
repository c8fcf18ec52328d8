//===- PipeMemory.cpp - A pipe as it lies in memory -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Pipes/PipeMemory.h"
#include "Support/Bits.h"
#include "Support/ControlFlow.h"
#include "wavelower/pipe.h"

using namespace llvm;
using namespace wavelower;

constexpr unsigned ReadIndex = offsetof(WaveLowerPipeHeader, ReadIndex),
                   WriteIndex = offsetof(WaveLowerPipeHeader, WriteIndex),
                   Capacity = offsetof(WaveLowerPipeHeader, Capacity),
                   Packets = WAVELOWER_PIPE_HEADER_SIZE;

PipeMemory::PipeMemory(Emitter &E, const Site &S, Value *Pipe)
    : B(E.B), Mem(E.Mem),
      Pipe(B.CreateAddrSpaceCast(
          Pipe ? Pipe : S.operand(Role::Pipe),
          B.getPtrTy(E.Target.addressSpace(Space::Global)))),
      End(S.End) {}

Value *PipeMemory::field(unsigned Offset) {
  return B.CreateConstInBoundsGEP1_64(B.getInt8Ty(), Pipe, Offset);
}

Value *PipeMemory::ownIndex() {
  return field(End == PipeEnd::Read ? ReadIndex : WriteIndex);
}

Value *PipeMemory::otherIndex() {
  return field(End == PipeEnd::Read ? WriteIndex : ReadIndex);
}

Value *PipeMemory::spareWord(Value *Number) {
  constexpr unsigned PairBytes = 2 * sizeof(uint64_t),
                     EndBytes =
                         alignTo<PairBytes>(SpareWords * sizeof(uint64_t)),
                     First = alignTo<PairBytes>(sizeof(WaveLowerPipeHeader));
  static_assert(First + 2 * EndBytes <= Packets);
  return B.CreateInBoundsGEP(
      B.getInt64Ty(), field(End == PipeEnd::Read ? First : First + EndBytes),
      Number);
}

Value *PipeMemory::capacity() {
  // OpenCL creates a pipe from a 32-bit count, so the high word is 0.
  return Mem.loadInvariant(B.getInt32Ty(), field(Capacity));
}

Value *PipeMemory::limitFrom(Value *OtherIndex) {
  if (End == PipeEnd::Read)
    return OtherIndex;
  return B.CreateAdd(OtherIndex, B.CreateZExt(capacity(), B.getInt64Ty()));
}

Value *PipeMemory::limit() {
  return limitFrom(Mem.loadInvariant(B.getInt64Ty(), otherIndex()));
}

Value *PipeMemory::loadLimit() {
  return limitFrom(Mem.load(B.getInt64Ty(), otherIndex(), Relaxed));
}

Value *PipeMemory::packetCount() {
  Value *Read = Mem.load(B.getInt64Ty(), field(ReadIndex), Relaxed);
  Value *Count =
      B.CreateSub(Mem.load(B.getInt64Ty(), field(WriteIndex), Relaxed), Read);
  // A claim that did not fit may have pushed either index too far for a moment.
  Count = combine(B, Combiner::SMax, Count, B.getInt64(0));
  return B.CreateTrunc(combine(B, Combiner::UMin, Count,
                               B.CreateZExt(capacity(), B.getInt64Ty())),
                       B.getInt32Ty());
}

Value *PipeMemory::loadIndex() {
  return Mem.load(B.getInt64Ty(), ownIndex(), Relaxed);
}

std::pair<Value *, Value *> PipeMemory::loadIndexAndLimit() {
  static_assert(ReadIndex == 0 && WriteIndex == sizeof(uint64_t));
  auto [Read, Write] = Mem.loadPair(Pipe);
  return End == PipeEnd::Read ? std::pair(Read, limitFrom(Write))
                              : std::pair(Write, limitFrom(Read));
}

Value *PipeMemory::addToIndex(Value *Count) {
  return Mem.update(AtomicRMWInst::Add, Mem.forOneLane(ownIndex()), Count,
                    Relaxed);
}

Value *PipeMemory::raiseIndexTo(Value *Bound) {
  return Mem.update(AtomicRMWInst::UMax, Mem.forEachLane(ownIndex()), Bound,
                    Relaxed);
}

void PipeMemory::lowerIndexTo(Value *Bound) {
  Mem.update(AtomicRMWInst::UMin, Mem.forOneLane(ownIndex()), Bound, Relaxed);
}

/// A 64-bit remainder is over a hundred instructions. Subtracting an estimate
/// of the laps gains about 20 bits a round, and a new pipe needs no round.
Value *PipeMemory::slotOf(Value *Index) {
  assert(Index->getType()->isIntegerTy(64) && "a slot is not an index");
  Type *Float = B.getFloatTy();
  Value *Lap = capacity(), *WideLap = B.CreateZExt(Lap, B.getInt64Ty());
  auto RemoveLaps = [&] {
    // The roundings below add up to less than 2^-21, so the estimate is low.
    Value *PerLap = B.CreateFDiv(ConstantFP::get(Float, 1 - 0x1p-20),
                                 B.CreateUIToFP(Lap, Float));
    cast<Instruction>(PerLap)->setHasApproxFunc(true);

    DoWhile Loop(B, "pipe.wrap");
    Value *Rest = Loop.carry(Index);
    SmallVector<Value *, 2> Words = splitIntoWords(B, Rest);
    Value *Estimate = B.CreateIntrinsic(Float, Intrinsic::fma,
                                        {B.CreateUIToFP(Words[1], Float),
                                         ConstantFP::get(Float, 0x1p32),
                                         B.CreateUIToFP(Words[0], Float)});
    Value *Laps = B.CreateMaxNum(B.CreateFMul(Estimate, PerLap),
                                 ConstantFP::get(Float, 1));
    Rest = B.CreateSub(
        Rest, B.CreateMul(B.CreateFPToUI(Laps, B.getInt64Ty()), WideLap));
    Loop.repeatWhile(B.CreateICmpUGE(Rest, WideLap), {Rest});
    return Rest;
  };
  return emitIf(B, B.CreateICmpUGE(Index, WideLap), RemoveLaps, Index);
}

Value *PipeMemory::advance(Value *Slot, Value *Distance) {
  // Slot + Distance may pass 2^32, so it is not what is compared.
  Value *Lap = capacity();
  Value *Wraps = B.CreateICmpUGE(Distance, B.CreateSub(Lap, Slot));
  Value *Sum = B.CreateAdd(Slot, Distance);
  return B.CreateSub(Sum, B.CreateSelect(Wraps, Lap, B.getInt32(0)));
}

/// Integers, because SROA can split those along the fields of a private packet.
/// Loads come in runs before their stores, so that the back end may merge them.
static void copyAsIntegers(IRBuilderBase &B, Value *To, Value *From,
                           uint64_t Bytes, Align Alignment) {
  constexpr uint64_t RunBytes = 64;
  uint64_t Widest = Alignment >= 8 ? 8 : 4;
  auto At = [&](Value *Base, uint64_t Offset) {
    return B.CreateConstInBoundsGEP1_64(B.getInt8Ty(), Base, Offset);
  };
  for (uint64_t Offset = 0; Offset < Bytes;) {
    SmallVector<std::pair<Value *, uint64_t>, 16> Run;
    for (uint64_t RunEnd = std::min(Offset + RunBytes, Bytes);
         Offset < RunEnd;) {
      uint64_t Piece = std::min(Widest, bit_floor(RunEnd - Offset));
      Run.emplace_back(B.CreateAlignedLoad(B.getIntNTy(8 * Piece),
                                           At(From, Offset),
                                           commonAlignment(Alignment, Offset)),
                       Offset);
      Offset += Piece;
    }
    for (auto [Piece, Position] : Run)
      B.CreateAlignedStore(Piece, At(To, Position),
                           commonAlignment(Alignment, Position));
  }
}

void PipeMemory::transfer(const Site &S, Value *Slot) {
  // A larger packet would not stay in registers anyway.
  constexpr uint64_t MaxUnrolledBytes = 512;
  Value *Size = S.PacketSize
                    ? B.getInt64(*S.PacketSize)
                    : B.CreateZExt(S.operand(Role::PacketSize), B.getInt64Ty());
  Value *Offset = B.CreateNUWMul(B.CreateZExt(Slot, B.getInt64Ty()), Size);
  Value *From = B.CreateInBoundsPtrAdd(field(Packets), Offset),
        *To = S.operand(Role::Pointer);
  if (End == PipeEnd::Write)
    std::swap(From, To);
  else if (S.Mode == PipeMode::Streaming)
    // A uniform load may go through a scalar cache, which no fence invalidates.
    From = Mem.forEachLane(From);

  Align Alignment = commonAlignment(commonAlignment(S.PacketAlign, Packets),
                                    S.PacketSize.value_or(0));
  if (S.PacketSize && *S.PacketSize <= MaxUnrolledBytes)
    copyAsIntegers(B, To, From, *S.PacketSize, Alignment);
  else
    B.CreateMemCpy(To, Alignment, From, Alignment, Size);
}

Value *PipeMemory::transferIf(const Site &S, Value *HasSlot,
                              function_ref<Value *()> Slot) {
  auto Transfer = [&] {
    transfer(S, Slot());
    return B.getInt32(0);
  };
  return emitIf(B, HasSlot, Transfer,
                Constant::getAllOnesValue(B.getInt32Ty()));
}
