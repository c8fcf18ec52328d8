//===- BuiltinFunctions.cpp - The builtins that a module names ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/BuiltinFunctions.h"
#include "Target/Dispatch.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace wavelower;

constexpr StringLiteral OwnDefinition = "wavelower-own-definition";

/// Clang internalises what it links from a library. A user's static function is
/// mangled differently, and a C++ inline function has a comdat.
static bool isUsersOwn(const Function &F) {
  if (F.isDeclaration())
    return false;
  if (F.hasLocalLinkage())
    return F.hasFnAttribute(OwnDefinition);
  return F.hasComdat() || !(F.hasLinkOnceLinkage() || F.hasWeakLinkage());
}

bool wavelower::protectOwnDefinition(Function &F) {
  if (!isUsersOwn(F) || !BuiltinSymbol::recognize(F.getName()))
    return false;
  F.addFnAttr(OwnDefinition);
  return true;
}

void BuiltinFunctions::consider(Function &F) {
  if (F.isIntrinsic() || isUsersOwn(F) || Symbols.contains(&F))
    return;
  std::optional<BuiltinSymbol> Symbol = BuiltinSymbol::recognize(F.getName());
  if (Symbol && Symbol->isSelected(Opts))
    Symbols.insert({&F, std::move(*Symbol)});
}

BuiltinFunctions::BuiltinFunctions(Module &M, const Options &Opts)
    : Opts(Opts) {
  for (Function &F : M)
    if (!F.use_empty())
      consider(F);
}

BuiltinFunctions::BuiltinFunctions(Function &Caller, const Options &Opts)
    : Opts(Opts) {
  for (Instruction &I : instructions(Caller))
    if (auto *Call = dyn_cast<CallBase>(&I); Call && calleeOf(*Call))
      consider(*calleeOf(*Call));
}

const BuiltinSymbol *BuiltinFunctions::calledBy(const CallBase &Call) const {
  const auto *Found = Symbols.find(calleeOf(Call));
  return Found != Symbols.end() && Found->second.isSelected(Opts, Call)
             ? &Found->second
             : nullptr;
}

FunctionSet BuiltinFunctions::callers() const {
  FunctionSet Ordered;
  if (empty())
    return Ordered;
  DenseSet<Function *> Callers;
  for (Function *F : make_first_range(Symbols))
    for (CallBase *Call : callsTo(*F))
      Callers.insert(Call->getFunction());
  for (Function &F : *Symbols.front().first->getParent())
    if (Callers.contains(&F))
      Ordered.insert(&F);
  return Ordered;
}

static void collectGlobals(User &U, SetVector<GlobalValue *> &Found) {
  for (Value *Operand : U.operand_values()) {
    if (auto *Global = dyn_cast_or_null<GlobalValue>(Operand))
      Found.insert(Global);
    else if (auto *Expression = dyn_cast_or_null<ConstantExpr>(Operand))
      collectGlobals(*Expression, Found);
  }
}

static void dropBody(Function &F, SetVector<GlobalValue *> &NoLongerUsed) {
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
void BuiltinFunctions::keepBodyForSkippedCalls(Function &F) {
  Function *Copy = nullptr;
  for (CallBase *Call : callsTo(F)) {
    if (calledBy(*Call))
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

void BuiltinFunctions::adopt() {
  SetVector<GlobalValue *> NoLongerUsed;
  for (Function *F : make_first_range(Symbols))
    if (!F->isDeclaration()) {
      keepBodyForSkippedCalls(*F);
      dropBody(*F, NoLongerUsed);
      // They describe the library's code.
      F->setAttributes(F->getAttributes().removeFnAttributes(F->getContext()));
    }
  eraseDeadGlobals(std::move(NoLongerUsed));

  for (auto &[F, Symbol] : Symbols) {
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

void BuiltinFunctions::eraseUnused() {
  Symbols.remove_if([](const auto &Entry) {
    if (!Entry.first->use_empty())
      return false;
    Entry.first->eraseFromParent();
    return true;
  });
}
