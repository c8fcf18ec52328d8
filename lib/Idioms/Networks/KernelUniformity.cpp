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

GroupUniformity &
KernelUniformity::analyze(std::optional<GroupUniformity> &Place, Extents Size) {
  assert(C.Target.isKernel(C.F) && "only a kernel's arguments are shared");
  Place.emplace(C.F, ArrayRef<const Builtin *>(), C.Target, Facts, TrustsLoads);
  std::unique_ptr<Dispatch> Data = C.Target.createDispatch(C.B);
  for (Instruction &I : instructions(C.F))
    for (unsigned Dim : seq(3))
      if (Size[Dim] == 1 && Data->isLocalId(I, Dim))
        Place->assumeUniform(I);
  return *Place;
}

GroupUniformity &KernelUniformity::in(Extents Size) {
  std::optional<GroupUniformity> &Found =
      Known[(Size[0] == 1) | (Size[1] == 1) << 1 | (Size[2] == 1) << 2];
  return Found ? *Found : analyze(Found, Size);
}

GroupUniformity &KernelUniformity::in(Extents Size,
                                      ArrayRef<Instruction *> Others) {
  analyze(Refined, Size);
  for (Instruction *I : Others)
    Refined->assumeUniform(*I);
  return *Refined;
}

void KernelUniformity::forget() {
  for (std::optional<GroupUniformity> &Found : Known)
    Found.reset();
  Refined.reset();
}
