//===- Queries.cpp - Work-item queries ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Algorithms.h"

using namespace llvm;
using namespace wavelower;

static Value *queryDimension(Emitter &E, Operation Op, unsigned Dim) {
  switch (narrowTo<OperationKind::Dimension>(Op)) {
  case DimensionOp::GlobalSize:
    return E.Item.globalSize(Dim);
  case DimensionOp::GlobalOffset:
    return E.Launch.globalOffset(Dim);
  case DimensionOp::LocalSize:
    return E.Item.localSize(Dim);
  case DimensionOp::EnqueuedLocalSize:
    return E.Item.enqueuedSize(Dim);
  case DimensionOp::LocalId:
    return E.Item.localId(Dim);
  case DimensionOp::NumGroups:
    return E.Item.groupCount(Dim);
  case DimensionOp::GroupId:
    return E.Launch.groupId(Dim);
  case DimensionOp::GlobalId: {
    Value *Id = E.B.CreateZExt(E.Item.globalId(Dim), E.B.getInt64Ty());
    return E.B.CreateAdd(Id, E.Launch.globalOffset(Dim));
  }
  }
  llvm_unreachable("unknown operation");
}

/// Beyond the third dimension every size is 1 and every id 0.
static Value *queryAnyDimension(Emitter &E, Operation Op, Value *Dim) {
  IRBuilderBase &B = E.B;
  Value *Result = B.getInt64(hasTrait(Op, trait::IsSize));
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

Value *wavelower::lowerQuery(Emitter &E, const Site &S) {
  E.Notes.setForm(S, "a read of work-item data");
  if (S.kind() == OperationKind::Dimension)
    return queryAnyDimension(E, S.Op, S.operand(Role::Index));
  switch (narrowTo<OperationKind::Query>(S.Op)) {
  case QueryOp::WorkDim:
    return E.Launch.dimensions();
  case QueryOp::GlobalLinearId:
    return globalLinearId(E);
  case QueryOp::LocalLinearId:
    return E.Item.linearId();
  case QueryOp::SubGroupSize:
    return E.Item.lanesInWave();
  case QueryOp::MaxSubGroupSize:
    return E.Item.maxLanesInWave();
  case QueryOp::NumSubGroups:
    return E.Item.wavesFor(E.Item.groupItems());
  case QueryOp::EnqueuedNumSubGroups:
    return E.Item.wavesFor(E.Item.enqueuedItems());
  case QueryOp::SubGroupId:
    return E.Item.uniformWaveIndex();
  case QueryOp::SubGroupLocalId:
    return E.Item.laneId();
  }
  llvm_unreachable("unknown operation");
}
