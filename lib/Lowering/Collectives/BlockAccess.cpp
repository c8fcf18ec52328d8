//===- BlockAccess.cpp - A sub-group's block reads and writes -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Algorithms.h"

using namespace llvm;
using namespace wavelower;

/// The lanes' first elements lie side by side, then their second, and so on.
Value *wavelower::lowerBlockAccess(Emitter &E, const Site &S) {
  IRBuilderBase &B = E.B;
  E.Notes.setForm(S, "one access for each element");
  Type *Element = S.ValueType->getScalarType();
  auto *Vector = dyn_cast<FixedVectorType>(S.ValueType);
  auto Advance = [&](Value *Pointer, Value *Elements) {
    return B.CreateInBoundsGEP(Element, Pointer,
                               B.CreateZExt(Elements, B.getInt64Ty()));
  };
  Value *Stride = E.Item.maxLanesInWave();
  Value *First = Advance(S.operand(Role::Pointer), E.Item.laneId());

  Value *Written = S.operand(Role::Value),
        *Read = PoisonValue::get(S.ValueType);
  for (unsigned Index : seq(Vector ? Vector->getNumElements() : 1)) {
    Value *Address = Advance(First, B.CreateNUWMul(Stride, B.getInt32(Index)));
    if (Written) {
      B.CreateStore(Vector ? B.CreateExtractElement(Written, Index) : Written,
                    Address);
      continue;
    }
    Value *Loaded = B.CreateLoad(Element, Address);
    Read = Vector ? B.CreateInsertElement(Read, Loaded, Index) : Loaded;
  }
  return Read;
}
