//===- AddressQueries.cpp - Which memory a pointer points into ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Algorithms.h"

using namespace llvm;
using namespace wavelower;

Value *wavelower::lowerAddressQuery(Emitter &E, const Site &S) {
  IRBuilderBase &B = E.B;
  E.Notes.setForm(S, "an address test");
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
  switch (narrowTo<OperationKind::Address>(S.Op)) {
  case AddressOp::FenceFlagsOf:
    return LocalOrGlobal(/*CLK_LOCAL_MEM_FENCE=*/1, /*CLK_GLOBAL_MEM_FENCE=*/2);
  case AddressOp::SemanticsOf:
    return LocalOrGlobal(/*WorkgroupMemory=*/0x100,
                         /*CrossWorkgroupMemory=*/0x200);
  case AddressOp::ToGlobal:
    return CastTo(Space::Global);
  case AddressOp::ToLocal:
    return CastTo(Space::Local);
  case AddressOp::ToPrivate:
    return CastTo(Space::Private);
  }
  llvm_unreachable("unknown operation");
}
