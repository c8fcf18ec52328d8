//===- NVPTXShuffler.cpp - CUDA's shuffles --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/NVPTX/NVPTX.h"
#include "Target/Shuffler.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace wavelower;

namespace {
enum ShuffleOperand { Members, Data, Index, Bounds };

/// A shuffle is one instruction already, so only whole ladders gain.
class NVPTXShuffler : public Shuffler {
public:
  NVPTXShuffler(IRBuilderBase &B, WaveEmitter &Wave) : B(B), Wave(Wave) {}

  Use *dataOf(Instruction &I) const override {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    bool IsShuffle = Call && is_contained({Intrinsic::nvvm_shfl_sync_bfly_i32,
                                           Intrinsic::nvvm_shfl_sync_down_i32},
                                          Call->getIntrinsicID());
    return IsShuffle && match(I.getOperand(Members), m_AllOnes())
               ? &I.getOperandUse(Data)
               : nullptr;
  }

  Use &indexOf(Instruction &Shuffle) const override {
    return Shuffle.getOperandUse(Index);
  }

  std::optional<unsigned> sourceOf(Instruction &Shuffle, unsigned Lane,
                                   BitsOfValue BitsOf) const override {
    KnownBits Distance = BitsOf(Shuffle.getOperand(Index)).trunc(5),
              Limits = BitsOf(Shuffle.getOperand(Bounds));
    if (!Distance.isConstant() || !Limits.isConstant())
      return std::nullopt;
    unsigned Step = Distance.getConstant().getZExtValue(),
             Clamp = Limits.getConstant().extractBitsAsZExtValue(5, 0),
             Segment = Limits.getConstant().extractBitsAsZExtValue(5, 8);
    unsigned Source =
        match(&Shuffle, m_Intrinsic<Intrinsic::nvvm_shfl_sync_bfly_i32>())
            ? Lane ^ Step
            : Lane + Step;
    return Source <= ((Lane & Segment) | (Clamp & ~Segment)) ? Source : Lane;
  }

  std::optional<uint32_t> evaluate(const IntrinsicInst &Call,
                                   unsigned Lane) const override {
    if (Call.getIntrinsicID() == Intrinsic::nvvm_read_ptx_sreg_laneid)
      return Lane;
    if (Call.getIntrinsicID() == Intrinsic::nvvm_read_ptx_sreg_warpsize)
      return Wave.size();
    return std::nullopt;
  }

  bool isLocalIdX(const Value &V) const override {
    return match(&V, m_Intrinsic<Intrinsic::nvvm_read_ptx_sreg_tid_x>());
  }

  std::optional<LaneCode> planLadder(LadderShape Shape) override {
    if (Shape.Kind != LadderShape::Reduction || Shape.Size != Wave.size() ||
        !Wave.reducesNatively(Shape.Op, B.getInt32Ty()))
      return std::nullopt;
    return LaneCode{
        GeneralCost - WaitCost, "a redux", [this, Op = Shape.Op](Value *V) {
          return Wave.reduce({B.getInt32(~0U), true, Wave.size()}, Op, V);
        }};
  }

private:
  IRBuilderBase &B;
  WaveEmitter &Wave;
};
} // namespace

std::unique_ptr<Shuffler> nvptx::createShuffler(IRBuilderBase &B,
                                                WaveEmitter &Wave) {
  return std::make_unique<NVPTXShuffler>(B, Wave);
}
