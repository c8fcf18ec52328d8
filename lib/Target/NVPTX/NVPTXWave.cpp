//===- NVPTXWave.cpp - Warp operations ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Bits.h"
#include "Target/NVPTX/NVPTX.h"
#include "Target/SplitWave.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace wavelower;

constexpr unsigned WarpSize = 32;

namespace {
/// Threads are scheduled independently, so every operation names its lanes.
class NVPTXWave : public WaveEmitter {
public:
  NVPTXWave(IRBuilderBase &B, unsigned Capability)
      : B(B), Capability(Capability) {}

  unsigned size() const override { return WarpSize; }
  std::unique_ptr<SplitWave> split(unsigned Size) override {
    return std::make_unique<SplitWave>(B, *this, Size);
  }

  /// More has to be dynamic.
  uint64_t localMemoryBytes() const override { return 48 * 1024; }
  /// A shuffle goes through the same unit as shared memory.
  unsigned foldsSeriallyUpTo() const override { return 8; }
  bool gainsByRaking(unsigned Waves) const override { return Waves >= 4; }
  bool reducesNatively(Combiner Op, Type *Ty) const override {
    return nativeReduction(Op, Ty) != Intrinsic::not_intrinsic;
  }

  Value *laneId() override {
    return call(Intrinsic::nvvm_read_ptx_sreg_laneid);
  }
  Value *activeLanes() override { return call(Intrinsic::nvvm_activemask); }

  Value *ballot(const LaneSet &Lanes, Value *Predicate) override {
    // ptxas lets other lanes vote too if they happen to be at this instruction.
    return B.CreateAnd(
        call(Intrinsic::nvvm_vote_ballot_sync, {waitMask(Lanes), Predicate}),
        Lanes.Mask);
  }

  Value *isIn(Value *Mask) override {
    return B.CreateIsNotNull(
        B.CreateAnd(Mask, call(Intrinsic::nvvm_read_ptx_sreg_lanemask_eq)));
  }

  Value *countBelow(Value *Mask) override { return countBits(B, below(Mask)); }
  Value *assumeUniform(Value *V) override { return V; }

  Value *readFirstLane(const LaneSet &Lanes, Value *V) override {
    return shuffle(Lanes, V,
                   Lanes.IsPrefix ? B.getInt32(0) : lowestBit(B, Lanes.Mask));
  }

  Value *readLane(const LaneSet &Lanes, Value *V, Value *Lane) override {
    return shuffle(Lanes, V, Lane);
  }

  Value *shuffle(const LaneSet &Lanes, Value *V, Value *Lane) override {
    return shuffleWords(Intrinsic::nvvm_shfl_sync_idx_i32, Lanes, V, Lane);
  }

  Value *shuffleXor(const LaneSet &Lanes, Value *V, unsigned Mask) override {
    return shuffleWords(Intrinsic::nvvm_shfl_sync_bfly_i32, Lanes, V,
                        B.getInt32(Mask % WarpSize));
  }

  WaveScan scan(const LaneSet &Lanes, Combiner Op, Value *V) override {
    return Lanes.IsPrefix ? scanPrefix(Lanes, Op, V)
                          : scanMembers(Lanes, Lanes.Mask, Op, V);
  }

  Value *reduce(const LaneSet &Lanes, Combiner Op, Value *V) override;
  Value *reduceClusters(const LaneSet &Lanes, Combiner Op, Value *V,
                        unsigned Size) override;

  std::unique_ptr<Shuffler> createShuffler() override {
    return nvptx::createShuffler(B, *this);
  }

  void converge(const LaneSet &Lanes) override {
    B.CreateIntrinsic(B.getVoidTy(), Intrinsic::nvvm_bar_warp_sync,
                      {waitMask(Lanes)});
  }

  void pause() override {
    B.CreateIntrinsic(B.getVoidTy(), Intrinsic::nvvm_nanosleep,
                      {B.getInt32(32)});
  }

  void nap() override {
    B.CreateIntrinsic(B.getVoidTy(), Intrinsic::nvvm_nanosleep,
                      {B.getInt32(1000)});
  }

  Value *clock() override { return call(Intrinsic::nvvm_read_ptx_sreg_clock); }

private:
  Value *call(Intrinsic::ID Id, ArrayRef<Value *> Arguments = {}) {
    return B.CreateIntrinsic(B.getInt32Ty(), Id, Arguments);
  }

  /// The lanes to wait for. Those that a short warp lacks count as exited and
  /// may be named; with a variable mask, ptxas checks that all lanes agree.
  Value *waitMask(const LaneSet &Lanes) {
    return Lanes.IsPrefix && !isa<Constant>(Lanes.Mask) ? B.getInt32(~0U)
                                                        : Lanes.Mask;
  }

  Value *below(Value *Mask) {
    return B.CreateAnd(Mask, call(Intrinsic::nvvm_read_ptx_sreg_lanemask_lt));
  }

  Value *shuffleWords(Intrinsic::ID Id, const LaneSet &Lanes, Value *V,
                      Value *Operand) {
    return mapWords(B, V, [&](Value *Word) {
      return call(Id, {waitMask(Lanes), Word, Operand,
                       /*LastLane=*/B.getInt32(WarpSize - 1)});
    });
  }

  Intrinsic::ID nativeReduction(Combiner Op, Type *Ty) const;
  WaveScan scanPrefix(const LaneSet &Lanes, Combiner Op, Value *V);
  WaveScan scanMembers(const LaneSet &Lanes, Value *Members, Combiner Op,
                       Value *V);
  Value *butterfly(const LaneSet &Lanes, Combiner Op, Value *V, unsigned Size);

  IRBuilderBase &B;
  unsigned Capability;
};
} // namespace

Intrinsic::ID NVPTXWave::nativeReduction(Combiner Op, Type *Ty) const {
  if (Capability < 80 || !Ty->isIntegerTy(32))
    return Intrinsic::not_intrinsic;
  switch (Op) {
  case Combiner::Add:
    return Intrinsic::nvvm_redux_sync_add;
  case Combiner::SMin:
    return Intrinsic::nvvm_redux_sync_min;
  case Combiner::UMin:
    return Intrinsic::nvvm_redux_sync_umin;
  case Combiner::SMax:
    return Intrinsic::nvvm_redux_sync_max;
  case Combiner::UMax:
    return Intrinsic::nvvm_redux_sync_umax;
  case Combiner::And:
    return Intrinsic::nvvm_redux_sync_and;
  case Combiner::Or:
    return Intrinsic::nvvm_redux_sync_or;
  case Combiner::Xor:
    return Intrinsic::nvvm_redux_sync_xor;
  default:
    return Intrinsic::not_intrinsic;
  }
}

WaveScan NVPTXWave::scanPrefix(const LaneSet &Lanes, Combiner Op, Value *V) {
  // The shuffle itself says whether there was a lane to read.
  auto FromBelow = [&](unsigned Distance, Value *&Exists) {
    return mapWords(B, V, [&](Value *Word) {
      Value *Read =
          B.CreateIntrinsic(Intrinsic::nvvm_shfl_sync_up_i32p, {},
                            {waitMask(Lanes), Word, B.getInt32(Distance),
                             /*Bound=*/B.getInt32(0)});
      Exists = B.CreateExtractValue(Read, 1);
      return B.CreateExtractValue(Read, 0);
    });
  };
  Value *Exists;
  for (unsigned Distance = 1; Distance < Lanes.Width; Distance *= 2) {
    Value *Combined = combine(B, Op, FromBelow(Distance, Exists), V);
    V = B.CreateSelect(Exists, Combined, V);
  }
  Value *Exclusive = FromBelow(1, Exists);
  Exclusive = B.CreateSelect(Exists, Exclusive, identityOf(Op, V->getType()));
  return {V, Exclusive, shuffle(Lanes, V, lastOfLowBits(B, Lanes.Mask))};
}

/// An absent lane cannot pass a value on, so each lane follows a link to the
/// member before it, and doubles that link's reach at each step.
WaveScan NVPTXWave::scanMembers(const LaneSet &Lanes, Value *Members,
                                Combiner Op, Value *V) {
  Value *Before = below(Members), *Rank = countBits(B, Before);
  Value *IsFirst = B.CreateIsNull(Before), *Lane = laneId();
  Value *Previous = B.CreateSelect(IsFirst, Lane, highestBit(B, Before)),
        *Link = Previous;
  for (unsigned Distance = 1; Distance < Lanes.Width; Distance *= 2) {
    Value *Combined = combine(B, Op, shuffle(Lanes, V, Link), V);
    V = B.CreateSelect(B.CreateICmpUGE(Rank, B.getInt32(Distance)), Combined,
                       V);
    Link = shuffle(Lanes, Link, Link);
  }
  Value *Exclusive = B.CreateSelect(IsFirst, identityOf(Op, V->getType()),
                                    shuffle(Lanes, V, Previous));
  return {V, Exclusive, shuffle(Lanes, V, highestBit(B, Members))};
}

/// Gives every lane the fold of its run of \p Size lanes, which must be full.
Value *NVPTXWave::butterfly(const LaneSet &Lanes, Combiner Op, Value *V,
                            unsigned Size) {
  for (unsigned Mask = 1; Mask < Size; Mask *= 2)
    V = combine(B, Op, shuffleXor(Lanes, V, Mask), V);
  return V;
}

Value *NVPTXWave::reduce(const LaneSet &Lanes, Combiner Op, Value *V) {
  if (Intrinsic::ID Native = nativeReduction(Op, V->getType()))
    return call(Native, {V, waitMask(Lanes)});
  auto *Known = dyn_cast<ConstantInt>(Lanes.Mask);
  if (!Known || !Lanes.IsPrefix || !isPowerOf2_32(Known->getValue().popcount()))
    return scan(Lanes, Op, V).Total;
  return butterfly(Lanes, Op, V, Known->getValue().popcount());
}

Value *NVPTXWave::reduceClusters(const LaneSet &Lanes, Combiner Op, Value *V,
                                 unsigned Size) {
  assert(isPowerOf2_32(Size) && Size <= WarpSize && "no such cluster");
  if (Lanes.fillsRunsOf(Size))
    return butterfly(Lanes, Op, V, Size);
  Value *Cluster = B.CreateShl(B.getInt32(maskTrailingOnes<uint32_t>(Size)),
                               B.CreateAnd(laneId(), ~(Size - 1)));
  return scanMembers({Lanes.Mask, /*IsPrefix=*/false, Size},
                     B.CreateAnd(Lanes.Mask, Cluster), Op, V)
      .Total;
}

std::unique_ptr<WaveEmitter> nvptx::createWave(IRBuilderBase &B,
                                               unsigned Capability) {
  return std::make_unique<NVPTXWave>(B, Capability);
}
