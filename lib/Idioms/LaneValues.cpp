//===- LaneValues.cpp - What an integer is in each lane -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/LaneValues.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace wavelower;

constexpr unsigned MaxLaneDepth = 16;

static const KnownBits &entry(ArrayRef<KnownBits> Table, unsigned Lane) {
  return Table[Table.size() == 1 ? 0 : Lane];
}

static std::optional<bool> compare(const ICmpInst &I, const KnownBits &LHS,
                                   const KnownBits &RHS) {
  if (I.isEquality())
    return I.getPredicate() == ICmpInst::ICMP_EQ ? KnownBits::eq(LHS, RHS)
                                                 : KnownBits::ne(LHS, RHS);
  ConstantRange Left = ConstantRange::fromKnownBits(LHS, I.isSigned()),
                Right = ConstantRange::fromKnownBits(RHS, I.isSigned());
  if (Left.icmp(I.getPredicate(), Right))
    return true;
  if (Left.icmp(I.getInversePredicate(), Right))
    return false;
  return std::nullopt;
}

static KnownBits choose(std::optional<bool> Condition, const KnownBits &IfTrue,
                        const KnownBits &IfFalse) {
  if (!Condition)
    return IfTrue.intersectWith(IfFalse);
  return *Condition ? IfTrue : IfFalse;
}

/// Ignores the flags that would make the result poison.
static KnownBits fold(const Instruction &I, ArrayRef<KnownBits> In) {
  unsigned Width = I.getType()->getIntegerBitWidth();
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
    return KnownBits::computeForAddSub(I.getOpcode() == Instruction::Add,
                                       /*NSW=*/false, /*NUW=*/false, In[0],
                                       In[1]);
  case Instruction::Mul:
    return KnownBits::mul(In[0], In[1]);
  case Instruction::UDiv:
    return KnownBits::udiv(In[0], In[1]);
  case Instruction::SDiv:
    return KnownBits::sdiv(In[0], In[1]);
  case Instruction::URem:
    return KnownBits::urem(In[0], In[1]);
  case Instruction::SRem:
    return KnownBits::srem(In[0], In[1]);
  case Instruction::Shl:
    return KnownBits::shl(In[0], In[1]);
  case Instruction::LShr:
    return KnownBits::lshr(In[0], In[1]);
  case Instruction::AShr:
    return KnownBits::ashr(In[0], In[1]);
  case Instruction::And:
    return In[0] & In[1];
  case Instruction::Or:
    return In[0] | In[1];
  case Instruction::Xor:
    return In[0] ^ In[1];
  case Instruction::SExt:
    return In[0].sext(Width);
  case Instruction::ZExt:
  case Instruction::Trunc:
  case Instruction::Freeze:
    return In[0].zextOrTrunc(Width);
  case Instruction::ICmp:
    return choose(compare(cast<ICmpInst>(I), In[0], In[1]),
                  KnownBits::makeConstant(APInt(1, 1)),
                  KnownBits::makeConstant(APInt(1, 0)));
  case Instruction::Select:
    return choose(KnownBits::ne(In[0], KnownBits::makeConstant(APInt(1, 0))),
                  In[1], In[2]);
  default:
    break;
  }
  switch (isa<MinMaxIntrinsic>(I) ? cast<IntrinsicInst>(I).getIntrinsicID()
                                  : Intrinsic::not_intrinsic) {
  case Intrinsic::smin:
    return KnownBits::smin(In[0], In[1]);
  case Intrinsic::smax:
    return KnownBits::smax(In[0], In[1]);
  case Intrinsic::umin:
    return KnownBits::umin(In[0], In[1]);
  case Intrinsic::umax:
    return KnownBits::umax(In[0], In[1]);
  default:
    return {Width};
  }
}

/// X alone, or with whole rows or blocks added to it.
bool LaneValues::isThreadId(const Value *V, unsigned Depth) const {
  const Value *Rest;
  return Shuffles.isLocalIdX(*V) ||
         (Depth < 3 &&
          match(V, m_c_Add(m_CombineOr(m_Mul(m_Value(), m_Value()),
                                       m_Shl(m_Value(), m_Value())),
                           m_Value(Rest))) &&
          isThreadId(Rest, Depth + 1));
}

LaneValues::Table LaneValues::compute(Instruction &I, unsigned Depth) {
  unsigned Width = I.getType()->getIntegerBitWidth();
  Table Result;
  bool IsLinearId = Shuffles.isLinearId(I);
  if (IsLinearId || &I == Assumed.Id) {
    for (unsigned Lane : seq(Size))
      Result.push_back(KnownBits::makeConstant(APInt(Width, Lane))
                           .trunc(IsLinearId ? Log2_32(Size) : Assumed.Bits)
                           .anyext(Width));
    return Result;
  }
  if (isThreadId(&I))
    Ids.insert(&I);

  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    for (unsigned Lane : seq(Size))
      if (std::optional<uint32_t> Known = Shuffles.evaluate(*Call, Lane))
        Result.push_back(KnownBits::makeConstant(APInt(Width, *Known)));
  if (!Result.empty())
    return Result;

  if (!isa<BinaryOperator, CastInst, FreezeInst, ICmpInst, SelectInst,
           MinMaxIntrinsic>(I))
    return {KnownBits(Width)};
  SmallVector<const Table *, 3> Operands;
  size_t Entries = 1;
  for (Value *Operand :
       isa<CallBase>(I) ? cast<CallBase>(I).args() : I.operands()) {
    if (!Operand->getType()->isIntegerTy())
      return {KnownBits(Width)};
    Operands.push_back(&tableOf(Operand, Depth + 1));
    Entries = std::max(Entries, Operands.back()->size());
  }
  for (unsigned Lane : seq(Entries)) {
    SmallVector<KnownBits, 3> In;
    for (const Table *Operand : Operands)
      In.push_back(entry(*Operand, Lane));
    KnownBits Bits = fold(I, In);
    Result.push_back(Bits.hasConflict() ? KnownBits(Width) : Bits);
  }
  if (all_equal(Result))
    return {Result.front()};
  return Result;
}

const LaneValues::Table &LaneValues::tableOf(Value *V, unsigned Depth) {
  auto [Entry, IsNew] = Tables.try_emplace(V);
  Table &Result = Entry->second;
  if (!IsNew)
    return Result;
  Result = {KnownBits(V->getType()->getIntegerBitWidth())};
  if (auto *Known = dyn_cast<ConstantInt>(V))
    Result = {KnownBits::makeConstant(Known->getValue())};
  else if (auto *I = dyn_cast<Instruction>(V); I && Depth < MaxLaneDepth)
    Result = compute(*I, Depth);
  return Result;
}

LaneMask LaneValues::lanesWhere(Value *Condition, bool Truth) {
  const Table &Bits = tableOf(Condition);
  LaneMask Lanes = 0;
  for (unsigned Lane : seq(Size))
    if (!(Truth ? entry(Bits, Lane).isZero() : entry(Bits, Lane).isAllOnes()))
      Lanes |= LaneMask(1) << Lane;
  return Lanes;
}

std::optional<LaneSources> LaneValues::sourcesOf(Instruction &Shuffle,
                                                 LaneMask Lanes) {
  LaneSources Sources(Size, AnyLane);
  for (unsigned Lane : seq(Size)) {
    if (!(Lanes >> Lane & 1))
      continue;
    std::optional<unsigned> Source = Shuffles.sourceOf(
        Shuffle, Lane, [&](Value *V) { return entry(tableOf(V), Lane); });
    if (!Source)
      return std::nullopt;
    Sources[Lane] = static_cast<int8_t>(*Source);
  }
  return Sources;
}
