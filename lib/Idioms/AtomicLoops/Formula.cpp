//===- Formula.cpp - What an update does to its cell ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/AtomicLoops/Formula.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace wavelower;

using BinOp = AtomicRMWInst::BinOp;

namespace {
struct Ordering {
  CmpInst::Predicate Less;
  BinOp Min, Max;
  Intrinsic::ID MinCall, MaxCall;
};
} // namespace

constexpr Ordering Orderings[] = {{CmpInst::ICMP_SLT, BinOp::Min, BinOp::Max,
                                   Intrinsic::smin, Intrinsic::smax},
                                  {CmpInst::ICMP_ULT, BinOp::UMin, BinOp::UMax,
                                   Intrinsic::umin, Intrinsic::umax},
                                  {CmpInst::FCMP_OLT, BinOp::FMin, BinOp::FMax,
                                   Intrinsic::minnum, Intrinsic::maxnum}};

constexpr std::pair<unsigned, BinOp> Arithmetic[] = {
    {Instruction::Add, BinOp::Add},  {Instruction::Sub, BinOp::Sub},
    {Instruction::And, BinOp::And},  {Instruction::Or, BinOp::Or},
    {Instruction::Xor, BinOp::Xor},  {Instruction::FAdd, BinOp::FAdd},
    {Instruction::FSub, BinOp::FSub}};

static bool goesBy(const CmpInst &Compare, CmpInst::Predicate Less) {
  return !Compare.isEquality() &&
         Compare.isFPPredicate() == CmpInst::isFPPredicate(Less) &&
         Compare.isSigned() == CmpInst::isSigned(Less);
}

SmallVector<Formula, 4> Formula::suggestedBy(Instruction &I) {
  SmallVector<Formula, 4> Found;
  if (!isa<BinaryOperator, CmpInst, IntrinsicInst>(I) ||
      I.getType()->isVectorTy())
    return Found;
  auto Add = [&](BinOp Op) {
    Found.push_back({&I, Op, I.getOperand(0), I.getOperand(1)});
    if (Op != BinOp::Sub && Op != BinOp::FSub)
      Found.push_back({&I, Op, I.getOperand(1), I.getOperand(0)});
  };
  for (auto [Opcode, Op] : Arithmetic)
    if (I.getOpcode() == Opcode)
      Add(Op);

  auto *Call = dyn_cast<IntrinsicInst>(&I);
  Intrinsic::ID Id = Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
  if (Id == Intrinsic::fmuladd || Id == Intrinsic::fma)
    Found.push_back(
        {&I, BinOp::FAdd, I.getOperand(2), I.getOperand(0), I.getOperand(1)});
  for (const Ordering &Each : Orderings) {
    bool Compares = isa<CmpInst>(I) && goesBy(cast<CmpInst>(I), Each.Less);
    if (Compares || Id == Each.MinCall)
      Add(Each.Min);
    if (Compares || Id == Each.MaxCall)
      Add(Each.Max);
  }
  return Found;
}

std::optional<CmpInst::Predicate> Formula::less() const {
  for (const Ordering &Each : Orderings)
    if (Op == Each.Min || Op == Each.Max)
      return Each.Less;
  return std::nullopt;
}

bool Formula::isMaximum() const {
  return any_of(Orderings,
                [&](const Ordering &Each) { return Op == Each.Max; });
}
