//===- Linkage.cpp - Keeps local memory within one object file ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Passes/Linkage.h"
#include "Passes/Adoption.h"
#include "Support/Diagnostics.h"
#include "Support/Mangling.h"
#include "Target/Platform.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace wavelower;

static FunctionSet findLocalMemoryUsers(Module &M,
                                        const BuiltinFunctions &Builtins,
                                        const Platform &Target,
                                        const Options &Opts) {
  FunctionSet Users;
  for (GlobalVariable &Global : M.globals())
    if (Target.spaceOf(Global.getAddressSpace()) == Space::Local)
      addUsers(Global, Users);
  for (const auto &[F, Symbol] : Builtins) {
    if (!Symbol.meaning().communicatesInGroup())
      continue;
    for (CallBase *Call : callsTo(*F)) {
      std::optional<Builtin> Described = expectedToOptional(
          Symbol.describe(*Call, Opts, /*IsLastChance=*/false));
      // An invalid call stays, so that it is reported.
      if (Builtins.calledBy(*Call) && Described &&
          Described->communicatesInGroup())
        Users.insert(Call->getFunction());
    }
  }
  addCallers(Users);
  return Users;
}

void wavelower::internalizeLocalMemoryUsers(Module &M,
                                            const BuiltinFunctions &Builtins,
                                            const Platform &Target,
                                            const Options &Opts,
                                            bool AlsoUncalled) {
  if (Opts.KeepExported)
    return;

  AlsoUncalled &= any_of(
      M, [&](Function &F) { return !F.isDeclaration() && Target.isKernel(F); });

  SetVector<GlobalValue *> Internalized;
  for (Function *F : findLocalMemoryUsers(M, Builtins, Target, Opts)) {
    // Another object may override a weak function.
    if (Target.isKernel(*F) || F->hasLocalLinkage() || F->isInterposable())
      continue;
    if (isForLTO(M)) {
      F->setVisibility(GlobalValue::HiddenVisibility);
    } else if (AlsoUncalled || !F->use_empty()) {
      protectOwnDefinition(*F);
      F->setLinkage(GlobalValue::InternalLinkage);
      F->setComdat(nullptr);
      Internalized.insert(F);
    }
  }
  eraseDeadGlobals(std::move(Internalized));
}

bool wavelower::prepareKernelBody(Function &F, const Platform &Target,
                                  const Options &Opts) {
  if (F.isDeclaration() || !isKernelBody(F))
    return false;
  if (isForLTO(*F.getParent()) && !Opts.KeepExported && !F.hasLocalLinkage())
    F.setVisibility(GlobalValue::HiddenVisibility);
  if (F.hasFnAttribute(Attribute::NoInline) && !F.hasOptNone())
    for (CallBase *Call : callsTo(F))
      if (Target.isKernel(*Call->getFunction()))
        Call->addFnAttr(Attribute::AlwaysInline);
  return true;
}

void wavelower::rejectCallsToForeignKernel(Function &F,
                                           const Platform &Target) {
  if (F.isDeclaration() && Target.isKernel(F))
    for (CallBase *Call : callsTo(F))
      reportError(*Call->getFunction(), Call->getDebugLoc(),
                  "cannot call the kernel '" + displayNameOf(F.getName()) +
                      "' of another file; move its body into a function");
}
