//===- AMDGPUDPP.cpp - Moves within and between rows ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/AMDGPU/AMDGPUDPP.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavelower;

Value *amdgpu::emitDPP(IRBuilderBase &B, DPP Pattern, Value *Word, Value *Old,
                       bool ReadsZero) {
  return B.CreateIntrinsic(Word->getType(), Intrinsic::amdgcn_update_dpp,
                           {Old, Word, B.getInt32(Pattern.Code),
                            B.getInt32(Pattern.Rows), B.getInt32(Pattern.Banks),
                            B.getInt1(ReadsZero)});
}

Value *amdgpu::emitPermlane(IRBuilderBase &B, Value *Word, uint64_t Selectors,
                            bool FromPairedRow) {
  return B.CreateIntrinsic(
      B.getInt32Ty(),
      FromPairedRow ? Intrinsic::amdgcn_permlanex16
                    : Intrinsic::amdgcn_permlane16,
      {PoisonValue::get(B.getInt32Ty()), Word, B.getInt32(Lo_32(Selectors)),
       B.getInt32(Hi_32(Selectors)), /*FetchInactive=*/B.getFalse(),
       /*ReadsZero=*/B.getTrue()});
}
