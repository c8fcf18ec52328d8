//===- AsyncCopy.cpp - Copies between global and local memory -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Algorithms.h"
#include "Support/ControlFlow.h"

using namespace llvm;
using namespace wavelower;

/// The work-items take the elements in turn, and are done when they return.
Value *wavelower::lowerAsyncCopy(Emitter &E, const Site &S) {
  IRBuilderBase &B = E.B;
  E.Notes.setForm(S, "a loop that the work-items share");
  bool IsByWave = S.Among == Scope::SubGroup;
  Value *First = IsByWave ? E.Item.laneId() : E.Item.linearId();
  Value *Copiers = IsByWave ? E.Item.lanesInWave() : E.Item.groupItems();
  // One side is in local memory, which is small.
  Value *Count = B.CreateTrunc(S.operand(Role::Count), B.getInt32Ty());

  auto Element = [&](Role Side, Value *Index) {
    Value *Base = S.operand(Side), *Stride = S.operand(Role::Stride);
    if (E.Target.spaceOf(Base->getType()->getPointerAddressSpace()) !=
        Space::Local) {
      Index = B.CreateZExt(Index, B.getInt64Ty());
      Index = Stride ? B.CreateMul(Index, B.CreateZExt(Stride, B.getInt64Ty()))
                     : Index;
    }
    return B.CreateInBoundsGEP(S.ValueType, Base, Index);
  };
  Align Alignment(S.ValueType->getPrimitiveSizeInBits() / 8);
  emitIf(B, B.CreateICmpULT(First, Count), [&] {
    DoWhile Loop(B, "copy", DoWhile::Unrolling::Allowed);
    Value *Index = Loop.carry(First);
    Value *Copied = B.CreateAlignedLoad(S.ValueType,
                                        Element(Role::Other, Index), Alignment);
    B.CreateAlignedStore(Copied, Element(Role::Pointer, Index), Alignment);
    Index = B.CreateNUWAdd(Index, Copiers);
    Loop.repeatWhile(B.CreateICmpULT(Index, Count), {Index});
  });
  return S.operand(Role::Event);
}
