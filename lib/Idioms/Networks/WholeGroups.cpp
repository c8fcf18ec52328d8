//===- WholeGroups.cpp - Bounds that never divide a group -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Networks/WholeGroups.h"
#include "Analysis/GroupUniformity.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace wavelower;

/// For one question, and for all of a kernel.
constexpr unsigned MaxFormDepth = 12, MaxFormVisits = 1024;

namespace {
/// The size is a power of two, so these survive overflow and casts.
enum class IdForm { Other, Multiple, MultiplePlusId };

class FormFinder {
public:
  FormFinder(const IdiomContext &C, ItemValues &Values,
             GroupUniformity &Uniformity)
      : Values(Values), Uniformity(Uniformity), Cycles(C.get<CycleAnalysis>()),
        Data(C.Target.createDispatch(C.B)) {}

  bool isUniform(Instruction &I);
  Instruction *ToGuess = nullptr;

private:
  IdForm formOf(Use &U, unsigned Depth = 0);
  IdForm formOfCounter(PHINode &Phi, unsigned Depth);

  ItemValues &Values;
  GroupUniformity &Uniformity;
  const CycleInfo &Cycles;
  std::unique_ptr<Dispatch> Data;
  /// The counters whose next values are being looked at.
  SmallDenseMap<PHINode *, IdForm> Counters;
  unsigned Visits = 0;
};
} // namespace

IdForm FormFinder::formOfCounter(PHINode &Phi, unsigned Depth) {
  if (auto Assumed = Counters.find(&Phi); Assumed != Counters.end())
    return Assumed->second;
  Cycle *Around = Cycles.getCycle(Phi.getParent());
  if (!Around || !Around->isReducible() ||
      Around->getHeader() != Phi.getParent() || Phi.getNumIncomingValues() != 2)
    return IdForm::Other;
  bool IsLatchSecond = Around->contains(Phi.getIncomingBlock(1));
  IdForm First = formOf(Phi.getOperandUse(!IsLatchSecond), Depth);
  Counters[&Phi] = First;
  IdForm Next = formOf(Phi.getOperandUse(IsLatchSecond), Depth);
  Counters.erase(&Phi);
  return Next == First ? First : IdForm::Other;
}

IdForm FormFinder::formOf(Use &U, unsigned Depth) {
  if (++Visits > MaxFormVisits || ++Depth > MaxFormDepth ||
      !U->getType()->isIntegerTy() || U->getType()->getIntegerBitWidth() < 16)
    return IdForm::Other;
  if (Data->isLocalId(*U, 0))
    return IdForm::MultiplePlusId;
  if (Uniformity.isUniform(U))
    if (ConstantInt *Known = Values.of(U)[0].integer())
      return Known->getValue().urem(Values.items()) ? IdForm::Other
                                                    : IdForm::Multiple;

  auto *I = dyn_cast<Instruction>(U);
  if (!I)
    return IdForm::Other;
  // Work-items may have left a loop in different rounds.
  if (Cycle *Around = Cycles.getCycle(I->getParent());
      Around && !Around->contains(cast<Instruction>(U.getUser())->getParent()))
    return IdForm::Other;

  switch (I->getOpcode()) {
  case Instruction::ZExt:
  case Instruction::SExt:
  case Instruction::Trunc:
  case Instruction::Freeze:
    return formOf(I->getOperandUse(0), Depth);
  case Instruction::Add:
  case Instruction::Or: {
    IdForm Left = formOf(I->getOperandUse(0), Depth),
           Right = formOf(I->getOperandUse(1), Depth);
    return Left == IdForm::Multiple    ? Right
           : Right == IdForm::Multiple ? Left
                                       : IdForm::Other;
  }
  case Instruction::Shl:
    if (auto *Places = dyn_cast<ConstantInt>(I->getOperand(1));
        Places && Places->uge(Log2_32(Values.items())) &&
        Uniformity.isUniform(U))
      return IdForm::Multiple;
    return IdForm::Other;
  case Instruction::Mul:
    for (Use &Factor : I->operands())
      if (Uniformity.isUniform(U) && formOf(Factor, Depth) == IdForm::Multiple)
        return IdForm::Multiple;
    return IdForm::Other;
  case Instruction::PHI:
    return formOfCounter(cast<PHINode>(*I), Depth);
  case Instruction::Load:
    if (I->getType()->isIntegerTy(64) && Uniformity.isUniform(U) &&
        isa<IntrinsicInst>(getUnderlyingObject(I->getOperand(0))))
      ToGuess = I;
    return IdForm::Other;
  default:
    return IdForm::Other;
  }
}

bool FormFinder::isUniform(Instruction &I) {
  unsigned Counter = 0;
  if (auto *Compare = dyn_cast<ICmpInst>(&I)) {
    if (Compare->isEquality())
      return false;
    // Only `i < end` and its opposite change between one group and the next.
    Counter = ICmpInst::isGT(Compare->getPredicate()) ||
              ICmpInst::isLE(Compare->getPredicate());
  } else if (I.getOpcode() == Instruction::LShr) {
    auto *Places = dyn_cast<ConstantInt>(I.getOperand(1));
    return Places && Places->uge(Log2_32(Values.items())) &&
           formOf(I.getOperandUse(0)) == IdForm::MultiplePlusId;
  } else if (I.getOpcode() != Instruction::UDiv) {
    return false;
  }
  return !Uniformity.isUniform(I.getOperandUse(Counter)) &&
         formOf(I.getOperandUse(1 - Counter)) == IdForm::Multiple &&
         formOf(I.getOperandUse(Counter)) == IdForm::MultiplePlusId;
}

WholeGroupValues wavelower::findWholeGroupValues(const IdiomContext &C,
                                                 ItemValues &Values,
                                                 GroupUniformity &Uniformity) {
  WholeGroupValues Found;
  if (Values.launch().Size[0] != Values.items() ||
      !isPowerOf2_32(Values.items()))
    return Found;
  FormFinder Forms(C, Values, Uniformity);
  for (Instruction &I : instructions(C.F))
    if (Forms.isUniform(I))
      Found.Uniform.push_back(&I);
  Found.ToGuess = Forms.ToGuess;
  return Found;
}
