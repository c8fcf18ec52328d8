//===- KernelUniformity.cpp - What a whole group of a kernel shares -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Networks/KernelUniformity.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace wavelower;

KernelUniformity::KernelUniformity(const IdiomContext &C, bool TrustsLoads)
    : C(C), TrustsLoads(TrustsLoads) {
  for (Argument &A : C.F.args())
    Facts.UniformArguments.insert(&A);
}

GroupUniformity &KernelUniformity::in(Extents Size) {
  assert(C.Target.isKernel(C.F) && "only a kernel's arguments are shared");
  std::optional<GroupUniformity> &Found = Known[Size[1] == 1][Size[2] == 1];
  if (Found)
    return *Found;
  Found.emplace(C.F, ArrayRef<const Builtin *>(), C.Target, Facts, TrustsLoads);
  std::unique_ptr<Dispatch> Data = C.Target.createDispatch(C.B);
  for (Instruction &I : instructions(C.F))
    for (unsigned Dim : {1, 2})
      if (Size[Dim] == 1 && Data->isLocalId(I, Dim))
        Found->assumeUniform(I);
  return *Found;
}

void KernelUniformity::forget() {
  for (auto &Row : Known)
    for (std::optional<GroupUniformity> &Found : Row)
      Found.reset();
}
