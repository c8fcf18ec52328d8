//===- CallGraph.cpp - Walks over the call graph --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/CallGraph.h"
#include "Support/Mangling.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/MapVector.h"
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
    for (CallBase *Call : callsTo(*F)) {
      assert(Functions.contains(Call->getFunction()) && "a caller is missing");
      Connected.unionSets(F, Call->getFunction());
    }
  }
  MapVector<Function *, FunctionSet> Sets;
  for (Function *F : Functions)
    Sets[Connected.getLeaderValue(F)].insert(F);
  return SmallVector<FunctionSet, 0>(make_second_range(Sets));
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

bool wavelower::isKernelBody(const Function &F) {
  return F.getName().starts_with(KernelBodyPrefix);
}

static void collectGlobals(User &U, SetVector<GlobalValue *> &Found) {
  for (Value *Operand : U.operand_values()) {
    if (auto *Global = dyn_cast_or_null<GlobalValue>(Operand))
      Found.insert(Global);
    else if (auto *Expression = dyn_cast_or_null<ConstantExpr>(Operand))
      collectGlobals(*Expression, Found);
  }
}

void wavelower::dropBody(Function &F, SetVector<GlobalValue *> &NoLongerUsed) {
  for (Instruction &I : instructions(F))
    collectGlobals(I, NoLongerUsed);
  F.deleteBody();
  F.setComdat(nullptr);
}

void wavelower::eraseDeadGlobals(SetVector<GlobalValue *> Candidates) {
  while (!Candidates.empty()) {
    GlobalValue *Global = Candidates.pop_back_val();
    Global->removeDeadConstantUsers();
    if (!Global->use_empty() || !Global->hasLocalLinkage())
      continue;
    if (auto *F = dyn_cast<Function>(Global))
      dropBody(*F, Candidates);
    Global->eraseFromParent();
  }
}
