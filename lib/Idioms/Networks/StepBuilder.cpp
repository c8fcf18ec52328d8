//===- StepBuilder.cpp - Operations on terms ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Networks/StepBuilder.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace wavelower;

constexpr unsigned MaxSteps = 1024;

std::optional<Term> StepBuilder::fold(const Step &S, ArrayRef<Term> In) const {
  if (S.Opcode == Instruction::ExtractElement && In[0].Kind == Term::Result &&
      In[1].integer()) {
    const Step &Source = Net.Steps[In[0].Step];
    uint64_t Index = In[1].integer()->getLimitedValue();
    if (!Source.Prototype && Source.Opcode == Instruction::InsertElement &&
        Source.Ty == S.OperandTypes[0] && Index < Source.Operands.size())
      return Source.Operands[Index][In[0].Number];
  }
  if (S.Prototype)
    return Values.fold(*S.Prototype, In);
  if (S.Opcode != Instruction::Select)
    return std::nullopt;
  if (!In[0] || In[0].integer())
    return In[In[0].is(true) ? 1 : 2];
  if (S.Ty->isIntegerTy(1) && In[1].is(true) && In[2].is(false))
    return In[0];
  if (!In[1] || !In[2] || In[1] == In[2])
    return In[In[1] ? 1 : 2];
  return std::nullopt;
}

Terms StepBuilder::add(Step S, const Terms &Active) {
  // One lane will compute it for others, whether they would have or not.
  bool CanDelegate =
      S.Ty->isSingleValueType() && !S.Operands.empty() &&
      Net.Steps.size() < MaxSteps &&
      (!S.Prototype || (isSafeToSpeculativelyExecute(S.Prototype) &&
                        !S.Prototype->mayReadFromMemory()));

  Terms Result(Active.size());
  SmallVector<Term, 3> In(S.Operands.size());
  std::optional<Term> Folded;
  bool IsFirst = true, IsNeeded = false;
  for (unsigned Item : seq(Active.size())) {
    if (!Active[Item])
      continue;
    bool IsAsBefore = !std::exchange(IsFirst, false), IsKnown = CanDelegate;
    for (auto [T, Operand] : zip_equal(In, S.Operands)) {
      IsAsBefore &= std::exchange(T, Operand[Item]) == Operand[Item];
      IsKnown &= T.Kind != Term::Opaque && T.Kind != Term::Address;
    }
    if (!IsAsBefore)
      Folded = fold(S, In);
    IsNeeded |= !Folded && IsKnown;
    Result[Item] = Folded    ? *Folded
                   : IsKnown ? Term::result(Net.Steps.size(), Item)
                             : Term::opaque(nullptr);
  }
  if (IsNeeded) {
    S.StoredTo.assign(Active.size(), -1);
    Net.Steps.push_back(std::move(S));
  }
  return Result;
}

Terms StepBuilder::execute(Instruction &I, SmallVector<Terms, 3> Operands,
                           const Terms &Active) {
  Step S{&I, I.getOpcode(), I.getType(), {}, std::move(Operands), {}};
  for (Value *Input : inputsOf(I))
    S.OperandTypes.push_back(Input->getType());
  return add(std::move(S), Active);
}

Terms StepBuilder::select(Type *Ty, const Terms &Condition, Terms IfTrue,
                          Terms IfFalse, const Terms &Active) {
  Step S{nullptr, Instruction::Select,
         Ty,      {Type::getInt1Ty(Ty->getContext()), Ty, Ty},
         {},      {}};
  S.Operands.push_back(Condition);
  S.Operands.push_back(std::move(IfTrue));
  S.Operands.push_back(std::move(IfFalse));
  return add(std::move(S), Active);
}

Terms StepBuilder::build(VectorType *Ty, SmallVector<Terms, 3> Elements,
                         const Terms &Active) {
  SmallVector<Type *, 3> Types(Elements.size(), Ty->getElementType());
  return add({nullptr,
              Instruction::InsertElement,
              Ty,
              std::move(Types),
              std::move(Elements),
              {}},
             Active);
}

Terms StepBuilder::extract(VectorType *Ty, const Terms &Vector, unsigned Index,
                           const Terms &Active) {
  Constant *Place = ConstantInt::get(Type::getInt32Ty(Ty->getContext()), Index);
  return add({nullptr,
              Instruction::ExtractElement,
              Ty->getElementType(),
              {Ty, Place->getType()},
              {Vector, Terms(Vector.size(), Term::shared(Place))},
              {}},
             Active);
}
