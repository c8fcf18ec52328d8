//===- Bits.cpp - Values as words and as masks ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Bits.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace wavelower;

static IntegerType *integerOfSameSize(IRBuilderBase &B, Type *Ty) {
  return B.getIntNTy(
      B.GetInsertBlock()->getModule()->getDataLayout().getTypeSizeInBits(Ty));
}

SmallVector<Value *, 2> wavelower::splitIntoWords(IRBuilderBase &B, Value *V) {
  IntegerType *BitsTy = integerOfSameSize(B, V->getType());
  unsigned Count = divideCeil(BitsTy->getBitWidth(), 32);
  Value *Bits = B.CreateZExt(B.CreateBitOrPointerCast(V, BitsTy),
                             B.getIntNTy(32 * Count));
  if (Count == 1)
    return {Bits};

  Value *Vector =
      B.CreateBitCast(Bits, FixedVectorType::get(B.getInt32Ty(), Count));
  SmallVector<Value *, 2> Words;
  for (unsigned I = 0; I < Count; ++I)
    Words.push_back(B.CreateExtractElement(Vector, I));
  return Words;
}

Value *wavelower::joinWords(IRBuilderBase &B, ArrayRef<Value *> Words,
                            Type *Ty) {
  assert(Words.size() ==
             divideCeil(integerOfSameSize(B, Ty)->getBitWidth(), 32) &&
         "the words do not make up the type");
  Value *Bits = Words.front();
  if (Words.size() > 1) {
    Bits = PoisonValue::get(FixedVectorType::get(B.getInt32Ty(), Words.size()));
    for (auto [I, Word] : enumerate(Words))
      Bits = B.CreateInsertElement(Bits, Word, I);
    Bits = B.CreateBitCast(Bits, B.getIntNTy(32 * Words.size()));
  }
  return B.CreateBitOrPointerCast(B.CreateTrunc(Bits, integerOfSameSize(B, Ty)),
                                  Ty);
}

Value *wavelower::mapWords(IRBuilderBase &B, Value *V,
                           function_ref<Value *(Value *)> Map) {
  SmallVector<Value *, 2> Words = splitIntoWords(B, V);
  for (Value *&Word : Words)
    Word = Map(Word);
  return joinWords(B, Words, V->getType());
}

Value *wavelower::countBits(IRBuilderBase &B, Value *Mask) {
  if (auto *Known = dyn_cast<ConstantInt>(Mask))
    return B.getInt32(Known->getValue().popcount());
  return B.CreateTrunc(B.CreateUnaryIntrinsic(Intrinsic::ctpop, Mask),
                       B.getInt32Ty());
}

static Value *countZeros(IRBuilderBase &B, Intrinsic::ID FromWhichEnd,
                         Value *Mask) {
  Value *Zeros =
      B.CreateBinaryIntrinsic(FromWhichEnd, Mask, /*ZeroIsPoison=*/B.getTrue());
  return B.CreateFreeze(B.CreateTrunc(Zeros, B.getInt32Ty()));
}

Value *wavelower::lowestBit(IRBuilderBase &B, Value *Mask) {
  return countZeros(B, Intrinsic::cttz, Mask);
}

Value *wavelower::highestBit(IRBuilderBase &B, Value *Mask) {
  return B.CreateXor(countZeros(B, Intrinsic::ctlz, Mask),
                     Mask->getType()->getIntegerBitWidth() - 1);
}

Value *wavelower::lastOfLowBits(IRBuilderBase &B, Value *Mask) {
  return B.CreateSub(countBits(B, Mask), B.getInt32(1));
}

Value *wavelower::lowBits(IRBuilderBase &B, Value *Count, Type *Ty) {
  Value *Clear = B.CreateSub(B.getInt32(Ty->getIntegerBitWidth()), Count);
  return B.CreateLShr(Constant::getAllOnesValue(Ty), B.CreateZExt(Clear, Ty));
}

Value *wavelower::singleBit(IRBuilderBase &B, Value *Index, Type *Ty) {
  return B.CreateShl(ConstantInt::get(Ty, 1), B.CreateZExt(Index, Ty));
}
