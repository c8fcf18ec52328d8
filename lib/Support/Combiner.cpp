//===- Combiner.cpp - How two values become one ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Combiner.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace wavelower;

std::optional<Combiner> wavelower::combinerOf(const Instruction &I) {
  if (auto *Call = dyn_cast<MinMaxIntrinsic>(&I)) {
    bool IsMin = ICmpInst::isLT(Call->getPredicate());
    if (Call->isSigned())
      return IsMin ? Combiner::SMin : Combiner::SMax;
    return IsMin ? Combiner::UMin : Combiner::UMax;
  }
  switch (I.getOpcode()) {
  case Instruction::Add:
    return Combiner::Add;
  case Instruction::And:
    return Combiner::And;
  case Instruction::Or:
    return Combiner::Or;
  case Instruction::Xor:
    return Combiner::Xor;
  default:
    return std::nullopt;
  }
}

bool wavelower::isIdempotent(Combiner Op) {
  return !is_contained({Combiner::Add, Combiner::Mul, Combiner::Xor}, Op);
}

Constant *wavelower::identityOf(Combiner Op, Type *Ty) {
  unsigned Bits = Ty->getScalarSizeInBits();
  switch (Op) {
  case Combiner::Mul:
    return Ty->isIntegerTy() ? ConstantInt::get(Ty, 1)
                             : ConstantFP::get(Ty, 1.0);
  case Combiner::SMin:
    return ConstantInt::get(Ty, APInt::getSignedMaxValue(Bits));
  case Combiner::SMax:
    return ConstantInt::get(Ty, APInt::getSignedMinValue(Bits));
  case Combiner::FMin:
  case Combiner::FMax:
    return ConstantFP::getInfinity(Ty, /*Negative=*/Op == Combiner::FMax);
  case Combiner::UMin:
  case Combiner::And:
    return Constant::getAllOnesValue(Ty);
  case Combiner::Add:
  case Combiner::UMax:
  case Combiner::Or:
  case Combiner::Xor:
    return Constant::getNullValue(Ty);
  case Combiner::Sub:
  case Combiner::Exchange:
    break;
  }
  llvm_unreachable("the operator has no identity");
}

Value *wavelower::combine(IRBuilderBase &B, Combiner Op, Value *LHS,
                          Value *RHS) {
  bool IsFloat = LHS->getType()->isFloatingPointTy();
  switch (Op) {
  case Combiner::Add:
    return IsFloat ? B.CreateFAdd(LHS, RHS) : B.CreateAdd(LHS, RHS);
  case Combiner::Mul:
    return IsFloat ? B.CreateFMul(LHS, RHS) : B.CreateMul(LHS, RHS);
  case Combiner::SMin:
    return B.CreateBinaryIntrinsic(Intrinsic::smin, LHS, RHS);
  case Combiner::UMin:
    return B.CreateBinaryIntrinsic(Intrinsic::umin, LHS, RHS);
  case Combiner::SMax:
    return B.CreateBinaryIntrinsic(Intrinsic::smax, LHS, RHS);
  case Combiner::UMax:
    return B.CreateBinaryIntrinsic(Intrinsic::umax, LHS, RHS);
  case Combiner::And:
    return B.CreateAnd(LHS, RHS);
  case Combiner::Or:
    return B.CreateOr(LHS, RHS);
  case Combiner::Xor:
    return B.CreateXor(LHS, RHS);
  case Combiner::FMin:
  case Combiner::FMax:
  case Combiner::Sub:
  case Combiner::Exchange:
    break;
  }
  llvm_unreachable("no collective accumulates with this operator");
}
