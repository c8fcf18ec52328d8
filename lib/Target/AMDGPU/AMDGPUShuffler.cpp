//===- AMDGPUShuffler.cpp - HIP's shuffles --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/AMDGPU/AMDGPUABI.h"
#include "Target/AMDGPU/AMDGPUMoves.h"
#include "Target/AMDGPU/AMDGPUWave.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace wavelower;
using namespace wavelower::amdgpu;

static bool isMinOrMax(const Value *V) {
  auto *Call = dyn_cast<IntrinsicInst>(V);
  return isa<MinMaxIntrinsic>(V) ||
         (Call && is_contained({Intrinsic::minnum, Intrinsic::maxnum},
                               Call->getIntrinsicID()));
}

/// Whether \p I becomes one commutative 32-bit instruction.
static bool isPlainStep(const Instruction &I) {
  return (I.getType()->isIntegerTy(32) || I.getType()->isFloatTy()) &&
         (isMinOrMax(&I) || I.isBitwiseLogicOp() ||
          is_contained({Instruction::Add, Instruction::FAdd, Instruction::FMul},
                       I.getOpcode()));
}

static bool hasUniformOperand(const User &U, Shuffler::ValueTest IsUniform) {
  return any_of(U.operands(), [&](const Value *Operand) {
    return !isa<Function>(Operand) && IsUniform(Operand);
  });
}

/// Whether \p V is the size in dimension \p Dim of every group of the launch.
static bool isGroupSize(Value *V, unsigned Dim) {
  Value *Address;
  match(V, m_ZExt(m_Value(V)));
  if (!match(V, m_Load(m_Value(Address))) || !V->getType()->isIntegerTy(16))
    return false;
  const Function &F = *cast<Instruction>(V)->getFunction();
  if (!F.getFnAttribute("uniform-work-group-size").getValueAsBool())
    return false;
  int64_t Offset = 0;
  Value *Base =
      GetPointerBaseWithConstantOffset(Address, Offset, F.getDataLayout());
  Offset -= 2 * int64_t(Dim);
  if (match(Base, m_Intrinsic<Intrinsic::amdgcn_dispatch_ptr>()))
    return Offset == 4;
  return match(Base, m_Intrinsic<Intrinsic::amdgcn_implicitarg_ptr>()) &&
         Offset == 12 && codeObjectVersionOf(*F.getParent()) >= 500;
}

namespace {
class AMDGPUShuffler : public Shuffler {
public:
  AMDGPUShuffler(IRBuilderBase &B, WaveEmitter &Wave, const Chip &Features)
      : B(B), Wave(Wave), Features(Features) {}

  Use *dataOf(Instruction &I) const override {
    return match(&I, m_Intrinsic<Intrinsic::amdgcn_ds_bpermute>())
               ? &I.getOperandUse(1)
               : nullptr;
  }

  Use &indexOf(Instruction &Shuffle) const override {
    return Shuffle.getOperandUse(0);
  }

  std::optional<unsigned> sourceOf(Instruction &Shuffle, unsigned,
                                   BitsOfValue BitsOf) const override {
    KnownBits Lane =
        BitsOf(indexOf(Shuffle)).extractBits(Log2_32(Features.WaveSize), 2);
    if (!Lane.isConstant())
      return std::nullopt;
    return Lane.getConstant().getZExtValue();
  }

  std::optional<uint32_t> evaluate(const IntrinsicInst &Call,
                                   unsigned Lane) const override {
    auto InLowHalf =
        m_Intrinsic<Intrinsic::amdgcn_mbcnt_lo>(m_AllOnes(), m_Zero());
    if (match(&Call, InLowHalf))
      return std::min(Lane, 32U);
    if (match(&Call,
              m_Intrinsic<Intrinsic::amdgcn_mbcnt_hi>(m_AllOnes(), InLowHalf)))
      return Lane;
    if (Call.getIntrinsicID() == Intrinsic::amdgcn_wavefrontsize)
      return Features.WaveSize;
    return std::nullopt;
  }

  bool isLocalIdX(const Value &V) const override {
    return match(&V, m_Intrinsic<Intrinsic::amdgcn_workitem_id_x>());
  }

  bool isSizeX(Value &V) const override { return isGroupSize(&V, 0); }
  bool isLinearId(Value &V) const override;

  bool isLaunchSize(const Value &V) const override {
    if (auto *Load = dyn_cast<LoadInst>(&V))
      return Load->getType()->isIntegerTy(16) &&
             match(Load->getPointerOperand()->stripInBoundsOffsets(),
                   m_CombineOr(m_Intrinsic<Intrinsic::amdgcn_implicitarg_ptr>(),
                               m_Intrinsic<Intrinsic::amdgcn_dispatch_ptr>()));
    return match(&V, m_Intrinsic<Intrinsic::amdgcn_wavefrontsize>());
  }

  bool mayFuse(Instruction &Shuffle, ValueTest IsUniform) const override;

  bool quietsOperands() const override { return true; }

  std::optional<LaneCode> planMove(const MoveRequest &Request) override {
    return amdgpu::planMove(B, Wave, Features, Request);
  }

  std::optional<LaneCode> planLadder(LadderShape Shape) override;

  Value *hide(Value *V) override { return amdgpu::hide(B, V); }

private:
  IRBuilderBase &B;
  WaveEmitter &Wave;
  Chip Features;
};
} // namespace

/// The optimiser gives it this form, however it was written.
bool AMDGPUShuffler::isLinearId(Value &V) const {
  auto X = m_Intrinsic<Intrinsic::amdgcn_workitem_id_x>();
  auto Y = m_Intrinsic<Intrinsic::amdgcn_workitem_id_y>();
  auto Z = m_Intrinsic<Intrinsic::amdgcn_workitem_id_z>();
  Value *SizeX, *SizeY;
  auto Row = m_c_Add(m_c_Mul(Z, m_Value(SizeY)), Y);
  return match(&V, m_c_Add(m_c_Mul(Row, m_Value(SizeX)), X)) &&
         isGroupSize(SizeX, 0) && isGroupSize(SizeY, 1);
}

bool AMDGPUShuffler::mayFuse(Instruction &Shuffle, ValueTest IsUniform) const {
  if (!Shuffle.hasOneUse())
    return false;
  auto *Step = cast<Instruction>(Shuffle.user_back());
  if (isa<BitCastInst>(Step) && Step->hasOneUse())
    Step = Step->user_back();
  if (!isPlainStep(*Step))
    return false;
  if (!Features.HasVOP3DPP)
    return true;
  // See ScalarInDPPOperand. Two steps may become one, as in v_add3_u32.
  auto BringsAScalar = [&](const User *Next) {
    bool MayMerge = isMinOrMax(Next) ||
                    (isa<BinaryOperator>(Next) && !isa<FPMathOperator>(Next));
    return MayMerge && hasUniformOperand(*Next, IsUniform);
  };
  return !hasUniformOperand(*Step, IsUniform) &&
         none_of(Step->users(), BringsAScalar);
}

std::optional<LaneCode> AMDGPUShuffler::planLadder(LadderShape Shape) {
  // Exact moves are as good for a shorter reduction, and scan() keeps runs
  // apart only at the ends of rows.
  bool IsScan = Shape.Kind == LadderShape::Scan;
  if (Shape.Size < (IsScan ? 16 : 64))
    return std::nullopt;
  LaneSet All{B.getIntN(Wave.size(), maskTrailingOnes<LaneMask>(Wave.size())),
              /*IsPrefix=*/true, Shape.Size};
  return LaneCode{Log2_32(Shape.Size) + 2,
                  IsScan ? "a scan by DPP" : "a reduction by DPP",
                  [this, All, IsScan, Op = Shape.Op](Value *V) {
                    return hide(IsScan ? Wave.scan(All, Op, V).Inclusive
                                       : Wave.reduce(All, Op, V));
                  }};
}

std::unique_ptr<Shuffler> AMDGPUWave::createShuffler() {
  // How far ds_bpermute reaches there differs from chip to chip.
  if (Features.WaveSize == 64 && !Features.HasCrossRowDPP)
    return nullptr;
  return std::make_unique<AMDGPUShuffler>(B, *this, Features);
}
