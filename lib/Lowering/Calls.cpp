//===- Calls.cpp - Walks over the call graph ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Calls.h"
#include "Target/Platform.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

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

SmallVector<FunctionSet, 0>
wavelower::splitByCalls(const FunctionSet &Functions) {
  EquivalenceClasses<Function *> Connected;
  for (Function *F : Functions) {
    Connected.insert(F);
    for (CallBase *Call : callsTo(*F))
      Connected.unionSets(F, Call->getFunction());
  }
  MapVector<Function *, FunctionSet> Sets;
  for (Function *F : Functions)
    Sets[Connected.getLeaderValue(F)].insert(F);
  return SmallVector<FunctionSet, 0>(make_second_range(Sets));
}

MapVector<Function *, uint64_t> wavelower::countLocalBytes(
    Module &M, const Platform &Target,
    function_ref<uint64_t(const GlobalVariable &)> BytesOf) {
  MapVector<Function *, uint64_t> Bytes;
  for (GlobalVariable &Variable : M.globals()) {
    if (Target.spaceOf(Variable.getAddressSpace()) != Space::Local ||
        !Variable.getValueType()->isSized())
      continue;
    uint64_t Size = BytesOf(Variable);
    if (!Size)
      continue;
    FunctionSet Users;
    addUsers(Variable, Users);
    addCallers(Users);
    for (Function *F : Users)
      Bytes[F] += Size;
  }
  return Bytes;
}

void wavelower::addCallees(FunctionSet &Functions) {
  for (size_t Next = 0; Next < Functions.size(); ++Next)
    for (Instruction &I : instructions(*Functions[Next]))
      if (auto *Call = dyn_cast<CallBase>(&I))
        if (Function *Callee = calleeOf(*Call);
            Callee && !Callee->isDeclaration())
          Functions.insert(Callee);
}

bool wavelower::isForLTO(const Module &M) {
  return M.getModuleFlag("EnableSplitLTOUnit");
}

bool wavelower::isExposed(const Function &F, const Platform &Target) {
  return !Target.isKernel(F) && (!F.hasLocalLinkage() || F.hasAddressTaken());
}

bool wavelower::isEntryPoint(Function &F, const Platform &Target) {
  return Target.isKernel(F) && callsTo(F).empty();
}
