//===- Adoption.cpp - Takes the builtins over from a library --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Passes/Adoption.h"
#include "Target/Dispatch.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace wavelower;

bool wavelower::protectOwnDefinition(Function &F) {
  if (!isUsersOwn(F) || !BuiltinSymbol::recognize(F.getName()))
    return false;
  F.addFnAttr(OwnDefinition);
  return true;
}

/// Gives a builtin whose address is taken a body that can be pointed to.
static void wrapAddress(Function &Builtin) {
  auto IsAddress = [](Use &U) {
    auto *Call = dyn_cast<CallBase>(U.getUser());
    return !Call || !Call->isCallee(&U);
  };
  Builtin.removeDeadConstantUsers();
  if (none_of(Builtin.uses(), IsAddress))
    return;

  Module &M = *Builtin.getParent();
  Function *Wrapper = Function::Create(
      Builtin.getFunctionType(), GlobalValue::InternalLinkage,
      Builtin.getAddressSpace(), "wavelower." + Builtin.getName(), &M);
  Wrapper->setAttributes(
      Builtin.getAttributes().removeFnAttributes(M.getContext()));
  Wrapper->setCallingConv(Builtin.getCallingConv());
  Wrapper->setConvergent();
  for (StringRef Name : {"target-cpu", "target-features"}) {
    auto Model =
        find_if(M, [&](Function &F) { return F.hasFnAttribute(Name); });
    if (Model != M.end())
      Wrapper->addFnAttr(Model->getFnAttribute(Name));
  }
  Builtin.replaceUsesWithIf(Wrapper, IsAddress);

  IRBuilder<> B(BasicBlock::Create(M.getContext(), "", Wrapper));
  SmallVector<Value *> Arguments(make_pointer_range(Wrapper->args()));
  CallInst *Result = B.CreateCall(&Builtin, Arguments);
  Result->setCallingConv(Builtin.getCallingConv());
  B.CreateRet(Result->getType()->isVoidTy() ? nullptr : Result);
}

/// The optimiser runs before the queries are lowered, and its early choices,
/// such as of a signed division, depend on knowing that an id is small.
static void boundResult(CallBase &Call, Operation Query) {
  uint64_t Bound = 0;
  if (hasTrait(Query, trait::BoundByGroup))
    Bound = GroupShape::Largest + hasTrait(Query, trait::IsSize);
  else if (hasTrait(Query, trait::BoundByGrid))
    Bound = 1ULL << 32;

  auto *Ty = dyn_cast<IntegerType>(Call.getType());
  if (Bound && Ty && isUIntN(Ty->getBitWidth(), Bound))
    Call.addRangeRetAttr(
        {APInt(Ty->getBitWidth(), 0), APInt(Ty->getBitWidth(), Bound)});
}

/// \p Holder is a builtin or a call to one.
template <typename T> static void markAs(T &Holder, const Meaning &Means) {
  // Or AMDGPU's library-call simplifier renames the pipe functions.
  Holder.addFnAttr(Attribute::NoBuiltin);
  Holder.setDoesNotThrow();
  if (Means.family() == Family::WorkItem) {
    Holder.removeFnAttr(Attribute::Convergent);
    Holder.setDoesNotAccessMemory();
    Holder.addFnAttr(Attribute::WillReturn);
  } else if (Means.needsWave() || Means.Op == Operation::Barrier) {
    Holder.setConvergent();
  }
  // Often only the source work-item has set the value that is passed on. With
  // noundef, the optimiser would have all of them take its path.
  if (Means.kind() == OperationKind::Move)
    for (unsigned Index = 0; Index < Holder.arg_size(); ++Index)
      Holder.removeParamAttr(Index, Attribute::NoUndef);
}

/// The options may leave some calls of one symbol to the library.
static void keepBodyForSkippedCalls(Function &F,
                                    const BuiltinFunctions &Builtins) {
  Function *Copy = nullptr;
  for (CallBase *Call : callsTo(F)) {
    if (Builtins.calledBy(*Call))
      continue;
    if (!Copy) {
      ValueToValueMapTy Unused;
      Copy = CloneFunction(&F, Unused);
      Copy->setName("wavelower.library." + F.getName());
      Copy->setLinkage(GlobalValue::InternalLinkage);
    }
    Call->setCalledOperand(Copy);
  }
}

void wavelower::adoptBuiltins(const BuiltinFunctions &Builtins) {
  SetVector<GlobalValue *> NoLongerUsed;
  for (Function *F : make_first_range(Builtins))
    if (!F->isDeclaration()) {
      keepBodyForSkippedCalls(*F, Builtins);
      dropBody(*F, NoLongerUsed);
      // They describe the library's code.
      F->setAttributes(F->getAttributes().removeFnAttributes(F->getContext()));
    }
  eraseDeadGlobals(std::move(NoLongerUsed));

  for (const auto &[F, Symbol] : Builtins) {
    wrapAddress(*F);
    markAs(*F, Symbol.meaning());
    for (CallBase *Call : callsTo(*F)) {
      if (auto *Invoke = dyn_cast<InvokeInst>(Call))
        Call = changeToCall(Invoke);
      markAs(*Call, Symbol.meaning());
      boundResult(*Call, Symbol.meaning().Op);
    }
  }
}

void wavelower::eraseUnusedBuiltins(BuiltinFunctions &&Builtins) {
  for (Function *F : make_first_range(Builtins))
    if (F->use_empty())
      F->eraseFromParent();
}
