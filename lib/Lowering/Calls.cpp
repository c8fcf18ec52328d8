//===- Calls.cpp - Walks over the call graph ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Calls.h"
#include "Builtins/Demangle.h"
#include "Target/Platform.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;
using namespace wavelower;

SmallVector<CallBase *> wavelower::callsTo(Function &F) {
  SmallVector<CallBase *> Calls;
  for (Use &U : F.uses())
    if (auto *Call = dyn_cast<CallBase>(U.getUser());
        Call && Call->isCallee(&U))
      Calls.push_back(Call);
  return Calls;
}

void wavelower::addUsers(Value &Global, FunctionSet &Functions) {
  for (User *U : Global.users()) {
    if (auto *I = dyn_cast<Instruction>(U))
      Functions.insert(I->getFunction());
    else if (isa<ConstantExpr>(U))
      addUsers(*U, Functions);
  }
}

void wavelower::addCallers(FunctionSet &Functions) {
  for (size_t Next = 0; Next < Functions.size(); ++Next)
    for (CallBase *Call : callsTo(*Functions[Next]))
      Functions.insert(Call->getFunction());
}

bool wavelower::isExposed(const Function &F, const Platform &Target) {
  return !Target.isKernel(F) && (!F.hasLocalLinkage() || F.hasAddressTaken());
}

std::string wavelower::displayNameOf(const Function &F) {
  StringRef Name = F.getName();
  Name.consume_front(KernelBodyPrefix);
  return Name.size() > MaxSymbolLength ? Name.take_front(MaxSymbolLength).str()
                                       : demangle(Name);
}
