//===- Queries.cpp - Work-item and address space queries ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Lowering.h"

using namespace llvm;
using namespace wavelower;

static Value *queryDimension(Emitter &E, Operation Op, unsigned Dim) {
  switch (Op) {
  case Operation::GlobalSize:
    return E.Item.globalSize(Dim);
  case Operation::GlobalOffset:
    return E.Launch.globalOffset(Dim);
  case Operation::LocalSize:
    return E.Item.localSize(Dim);
  case Operation::EnqueuedLocalSize:
    return E.Item.enqueuedSize(Dim);
  case Operation::LocalId:
    return E.Item.localId(Dim);
  case Operation::NumGroups:
    return E.Item.groupCount(Dim);
  case Operation::GroupId:
    return E.Launch.groupId(Dim);
  case Operation::GlobalId: {
    Value *Id = E.B.CreateZExt(E.Item.globalId(Dim), E.B.getInt64Ty());
    return E.B.CreateAdd(Id, E.Launch.globalOffset(Dim));
  }
  default:
    llvm_unreachable("the query takes no dimension");
  }
}

/// Beyond the third dimension every size is 1 and every id 0.
static Value *queryAnyDimension(Emitter &E, Operation Op, Value *Dim) {
  IRBuilderBase &B = E.B;
  bool IsSize =
      is_contained({Operation::GlobalSize, Operation::LocalSize,
                    Operation::EnqueuedLocalSize, Operation::NumGroups},
                   Op);
  Value *Result = B.getInt64(IsSize);
  auto *Known = dyn_cast<ConstantInt>(Dim);
  for (unsigned Each : {2, 1, 0}) {
    if (Known && !Known->equalsInt(Each))
      continue;
    Value *Answer = B.CreateZExt(queryDimension(E, Op, Each), B.getInt64Ty());
    Result = Known ? Answer
                   : B.CreateSelect(B.CreateICmpEQ(Dim, B.getInt32(Each)),
                                    Answer, Result);
  }
  return Result;
}

static Value *globalLinearId(Emitter &E) {
  IRBuilderBase &B = E.B;
  Value *Linear = B.CreateZExt(E.Item.globalId(2), B.getInt64Ty());
  for (unsigned Dim : {1, 0}) {
    Linear = B.CreateMul(Linear,
                         B.CreateZExt(E.Item.globalSize(Dim), B.getInt64Ty()));
    Linear =
        B.CreateAdd(Linear, B.CreateZExt(E.Item.globalId(Dim), B.getInt64Ty()));
  }
  return Linear;
}

Value *wavelower::lowerQuery(Emitter &E, Site &S) {
  S.Form = "a read of work-item data";
  switch (S.Op) {
  case Operation::WorkDim:
    return E.Launch.dimensions();
  case Operation::GlobalLinearId:
    return globalLinearId(E);
  case Operation::LocalLinearId:
    return E.Item.linearId();
  case Operation::SubGroupSize:
    return E.Item.lanesInWave();
  case Operation::MaxSubGroupSize:
    return E.Item.maxLanesInWave();
  case Operation::NumSubGroups:
    return E.Item.wavesFor(E.Item.groupItems());
  case Operation::EnqueuedNumSubGroups:
    return E.Item.wavesFor(E.Item.enqueuedItems());
  case Operation::SubGroupId:
    return E.Item.uniformWaveIndex();
  case Operation::SubGroupLocalId:
    return E.Item.laneId();
  default:
    return queryAnyDimension(E, S.Op, S.operand(Role::Index));
  }
}

Value *wavelower::lowerAddressQuery(Emitter &E, Site &S) {
  IRBuilderBase &B = E.B;
  S.Form = "an address test";
  Value *Pointer =
      B.CreateAddrSpaceCast(S.operand(Role::Pointer),
                            B.getPtrTy(E.Target.addressSpace(Space::Generic)));
  auto LocalOrGlobal = [&](unsigned IfLocal, unsigned IfGlobal) {
    return B.CreateSelect(E.Mem.pointsInto(Pointer, Space::Local),
                          B.getInt32(IfLocal), B.getInt32(IfGlobal));
  };
  auto CastTo = [&](Space Where) {
    auto *Ty = cast<PointerType>(S.Call->getType());
    Value *IsThere = E.Mem.pointsInto(Pointer, Where);
    return B.CreateSelect(IsThere, B.CreateAddrSpaceCast(Pointer, Ty),
                          E.Mem.nullPointer(Ty));
  };
  switch (S.Op) {
  case Operation::FenceFlagsOf:
    return LocalOrGlobal(/*CLK_LOCAL_MEM_FENCE=*/1, /*CLK_GLOBAL_MEM_FENCE=*/2);
  case Operation::SemanticsOf:
    return LocalOrGlobal(/*WorkgroupMemory=*/0x100,
                         /*CrossWorkgroupMemory=*/0x200);
  case Operation::ToGlobal:
    return CastTo(Space::Global);
  case Operation::ToLocal:
    return CastTo(Space::Local);
  default:
    return CastTo(Space::Private);
  }
}
