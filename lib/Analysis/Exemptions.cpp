//===- Exemptions.cpp - The kernels that are to stay as written -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/Exemptions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace wavelower;

FunctionSet wavelower::findExemptFunctions(Module &M) {
  FunctionSet Exempt;
  GlobalVariable *Annotations = M.getNamedGlobal("llvm.global.annotations");
  if (!Annotations || !Annotations->hasInitializer())
    return Exempt;
  for (Value *Entry : Annotations->getInitializer()->operand_values()) {
    auto *Fields = dyn_cast<ConstantStruct>(Entry);
    StringRef Text;
    if (!Fields || Fields->getNumOperands() < 2 ||
        !getConstantStringInfo(Fields->getOperand(1), Text) ||
        Text != "wavelower-no-idioms")
      continue;
    if (auto *F =
            dyn_cast<Function>(Fields->getOperand(0)->stripPointerCasts()))
      Exempt.insert(F);
  }
  addCallees(Exempt);
  return Exempt;
}
