//===- ItemValues.cpp - Values as functions of the local id ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Networks/ItemValues.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace wavelower;

constexpr unsigned MaxItemDepth = 16, MaxGuards = 8;
/// Offsets with more bits are far outside any local memory.
constexpr unsigned OffsetBits = 24;

User::op_range wavelower::inputsOf(Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  return Call ? Call->args() : I.operands();
}

ItemValues::ItemValues(const IdiomContext &C, const Launch &Assumed)
    : C(C), DL(C.F.getDataLayout()), Assumed(Assumed),
      Data(C.Target.createDispatch(C.B)) {
  if (Assumed.Guessed)
    Tables[Assumed.Guessed].assign(items(), Term::shared(Assumed.Guess));
}

Value *wavelower::canonicalBase(Value *Base) {
  auto *Array = dyn_cast<GlobalVariable>(Base);
  if (!Array || Array->hasInitializer())
    return Base;
  return &*find_if(Array->getParent()->globals(), [&](GlobalVariable &Other) {
    return !Other.hasInitializer() &&
           Other.getAddressSpace() == Array->getAddressSpace();
  });
}

Term ItemValues::ofConstant(Constant &Known) {
  if (isa<UndefValue>(Known) && !isa<PoisonValue>(Known))
    return Term::shared(Constant::getNullValue(Known.getType()));
  Value *Base = &Known;
  int64_t Offset = 0;
  while (isa<GEPOperator, AddrSpaceCastOperator>(Base)) {
    if (auto *Step = dyn_cast<GEPOperator>(Base)) {
      APInt Bytes(DL.getIndexTypeSizeInBits(Step->getType()), 0);
      if (!Step->accumulateConstantOffset(DL, Bytes) ||
          !Bytes.isSignedIntN(OffsetBits))
        return Term::shared(&Known);
      Offset += Bytes.getSExtValue();
    }
    Base = cast<User>(Base)->getOperand(0);
  }
  auto *Array = dyn_cast<GlobalVariable>(Base);
  return Array && C.Target.spaceOf(Array->getAddressSpace()) == Space::Local
             ? Term::address(canonicalBase(Array), Offset)
             : Term::shared(&Known);
}

std::optional<Term> ItemValues::foldAddress(Instruction &I,
                                            ArrayRef<Term> Operands) {
  if (Operands[0].Kind != Term::Address || !I.getType()->isPointerTy())
    return std::nullopt;
  if (isa<AddrSpaceCastInst>(I))
    return Operands[0];
  int64_t Offset = Operands[0].Number;
  gep_type_iterator Level = gep_type_begin(I);
  for (const Term &Operand : Operands.drop_front()) {
    ConstantInt *Index = Operand.integer();
    if (!Index || !Index->getValue().isSignedIntN(OffsetBits))
      return std::nullopt;
    if (StructType *Fields = Level.getStructTypeOrNull())
      Offset +=
          DL.getStructLayout(Fields)->getElementOffset(Index->getZExtValue());
    else
      Offset += Index->getSExtValue() * Level.getSequentialElementStride(DL);
    ++Level;
  }
  if (!isInt<OffsetBits>(Offset))
    return std::nullopt;
  return Term::address(Operands[0].V, Offset);
}

std::optional<Term> ItemValues::foldLoad(LoadInst &Load, Term Address) {
  auto *Ty = dyn_cast<IntegerType>(Load.getType());
  if (!Ty || Ty->getBitWidth() % 8 || Address.Kind != Term::Address ||
      Assumed.MayBeShort)
    return std::nullopt;
  APInt Bits(Ty->getBitWidth(), 0);
  for (unsigned Place : seq(Ty->getBitWidth() / 8)) {
    std::optional<uint8_t> Byte =
        Data->evaluateByte(*Address.V, Address.Number + Place, Assumed.Size);
    if (!Byte)
      return std::nullopt;
    Bits.insertBits(*Byte, 8 * Place, 8);
  }
  HasUsedSize = true;
  return Term::shared(ConstantInt::get(Ty->getContext(), Bits));
}

std::optional<Term> ItemValues::fold(Instruction &I, ArrayRef<Term> Operands) {
  if (isa<GetElementPtrInst, AddrSpaceCastInst>(I))
    return foldAddress(I, Operands);
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return foldLoad(*Load, Operands[0]);
  if (isa<SelectInst>(I)) {
    if (Operands[0].integer())
      return Operands[Operands[0].is(true) ? 1 : 2];
    if (Operands[1] == Operands[2] && Operands[1].Kind != Term::Opaque)
      return Operands[1];
  }
  // The chip rounds some float operations in its own way.
  if (!I.getType()->isIntegerTy() || Operands.empty())
    return std::nullopt;

  SmallVector<Constant *, 3> Known;
  for (const Term &Operand : Operands)
    if (ConstantInt *Number = Operand.integer())
      Known.push_back(Number);
  if (Known.size() < Operands.size()) {
    if (isa<BinaryOperator>(I) && !Known.empty() &&
        Known[0] == ConstantExpr::getBinOpAbsorber(I.getOpcode(), I.getType()))
      return Term::shared(Known[0]);
    return std::nullopt;
  }
  if (auto *Call = dyn_cast<CallBase>(&I)) {
    if (!isa<IntrinsicInst>(Call))
      return std::nullopt;
    Known.push_back(Call->getCalledFunction());
  }
  auto *Folded =
      dyn_cast_or_null<ConstantInt>(ConstantFoldInstOperands(&I, Known, DL));
  return Folded ? std::optional(Term::shared(Folded)) : std::nullopt;
}

std::optional<Terms> ItemValues::ofLaunchData(Instruction &I) {
  for (unsigned Dim = 0, Stride = 1; Dim < 3; Stride *= Assumed.Size[Dim++])
    if (Data->isLocalId(I, Dim)) {
      Terms Result(items());
      for (unsigned Item : seq(items()))
        Result[Item] = Term::shared(
            ConstantInt::get(I.getType(), Item / Stride % Assumed.Size[Dim]));
      return Result;
    }
  if (std::optional<uint64_t> Known = Data->evaluate(I, Assumed.Size);
      Known && !Assumed.MayBeShort) {
    HasUsedSize = true;
    return Terms(items(), Term::shared(ConstantInt::get(I.getType(), *Known)));
  }
  if (isa<IntrinsicInst>(I) && I.getType()->isPointerTy() &&
      C.Target.isSameAcrossGroup(cast<IntrinsicInst>(I).getIntrinsicID()))
    return Terms(items(), Term::address(&I, 0));
  return std::nullopt;
}

Terms ItemValues::compute(Instruction &I, unsigned Depth) {
  if (std::optional<Terms> Known = ofLaunchData(I))
    return *Known;
  Terms Result(items(), Term::opaque(&I));
  if (!I.getType()->isIntOrPtrTy() ||
      !isa<BinaryOperator, CastInst, ICmpInst, SelectInst, FreezeInst, PHINode,
           GetElementPtrInst, LoadInst, IntrinsicInst>(I))
    return Result;
  if (auto *Load = dyn_cast<LoadInst>(&I);
      Load && !C.Target.isConstantSpace(Load->getPointerAddressSpace()))
    return Result;

  SmallVector<const Terms *, 3> Inputs;
  for (Value *Input : inputsOf(I))
    Inputs.push_back(&of(Input, Depth + 1));
  SmallVector<Term, 3> Operands(Inputs.size());
  for (unsigned Item : seq(items())) {
    bool IsAsBefore = Item > 0;
    for (auto [Operand, Input] : zip_equal(Operands, Inputs))
      IsAsBefore &= std::exchange(Operand, (*Input)[Item]) == (*Input)[Item];
    std::optional<Term> Folded;
    if (IsAsBefore)
      Folded = Result[Item - 1];
    else if (!isa<PHINode>(I))
      Folded = fold(I, Operands);
    else if (!Operands.empty() && all_equal(Operands))
      Folded = Operands[0];
    if (Folded && Folded->Kind != Term::Opaque)
      Result[Item] = *Folded;
  }
  return Result;
}

const Terms &ItemValues::of(Value *V, unsigned Depth) {
  auto [Entry, IsNew] = Tables.try_emplace(V);
  Terms &Result = Entry->second;
  if (!IsNew)
    return Result;
  Term Same = Term::opaque(V);
  if (auto *Known = dyn_cast<Constant>(V))
    Same = ofConstant(*Known);
  else if (isa<Argument>(V) && V->getType()->isPointerTy() &&
           C.Target.spaceOf(V->getType()->getPointerAddressSpace()) ==
               Space::Local)
    Same = Term::address(V, 0);
  // This is also what a value that depends on itself sees.
  Result.assign(items(), Same);
  if (auto *I = dyn_cast<Instruction>(V); I && Depth < MaxItemDepth)
    Result = compute(*I, Depth);
  return Result;
}

void ItemValues::bind(Value *V, const Terms &Known) {
  Terms &Bound = Tables[V] = Known;
  for (Term &T : Bound)
    if (!T.integer() && T.Kind != Term::Address)
      T = Term::opaque(V);
}

BitVector ItemValues::mayRun(const BasicBlock &Block) {
  BitVector Items(items(), true);
  const DominatorTree &Dominators = C.get<DominatorTreeAnalysis>();
  DomTreeNode *Node = Dominators[&Block];
  for (unsigned Left = MaxGuards; Left && Node && (Node = Node->getIDom());
       --Left) {
    auto *Branch = dyn_cast<BranchInst>(Node->getBlock()->getTerminator());
    if (!Branch || !Branch->isConditional())
      continue;
    for (unsigned Way : {0, 1})
      if (Dominators.dominates(
              BasicBlockEdge(Branch->getParent(), Branch->getSuccessor(Way)),
              &Block))
        for (auto [Item, Truth] : enumerate(of(Branch->getCondition())))
          if (Truth.is(Way == 1))
            Items.reset(Item);
  }
  return Items;
}
