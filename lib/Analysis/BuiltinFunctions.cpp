//===- BuiltinFunctions.cpp - The builtins that a module names ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/BuiltinFunctions.h"
#include "Target/Platform.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace wavelower;

/// Clang internalises what it links from a library. A user's static function is
/// mangled differently, and a C++ inline function has a comdat.
bool wavelower::isUsersOwn(const Function &F) {
  if (F.isDeclaration())
    return false;
  if (F.hasLocalLinkage())
    return F.hasFnAttribute(OwnDefinition);
  return F.hasComdat() || !(F.hasLinkOnceLinkage() || F.hasWeakLinkage());
}

void BuiltinFunctions::consider(Function &F) {
  if (F.isIntrinsic() || isUsersOwn(F) || Symbols.contains(&F))
    return;
  StringRef Name = F.getName();
  bool IsStandIn = Name.consume_front(StandInPrefix);
  bool InOffload = languageOf(*F.getParent()) == Language::Offload;
  std::optional<BuiltinSymbol> Symbol =
      BuiltinSymbol::recognize(Name, InOffload);
  if (!Symbol || !Symbol->isSelected(Opts) ||
      Symbol->meaning().MimicsLibrary != IsStandIn)
    return;
  // In device.hpp, a pipe's type says whether it streams.
  if (!InOffload)
    Symbol->setPipeMode(Opts.Pipes);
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
