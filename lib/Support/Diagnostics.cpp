//===- Diagnostics.cpp - Errors and warnings ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Diagnostics.h"
#include "Support/Mangling.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DiagnosticInfo.h"

using namespace llvm;
using namespace wavelower;

static void report(DiagnosticSeverity Severity, Function &F,
                   const DebugLoc &Location, const Twine &Message) {
  // Clang shows a location but no function name, so the message has that too.
  std::string Text = (Twine(PassName) + ": in '" + displayNameOf(F.getName()) +
                      "': " + Message)
                         .str();
  F.getContext().diagnose(
      DiagnosticInfoUnsupported(F, Text, Location, Severity));
}

void wavelower::reportError(Function &F, const DebugLoc &Location,
                            const Twine &Message) {
  report(DS_Error, F, Location, Message);
}

void wavelower::reportWarning(Function &F, const DebugLoc &Location,
                              const Twine &Message) {
  report(DS_Warning, F, Location, Message);
}

void wavelower::rejectCall(CallBase &Call, StringRef Name, const Twine &Cause) {
  reportError(*Call.getFunction(), Call.getDebugLoc(),
              "cannot lower " + Name + ": " + Cause);
  if (!Call.use_empty())
    Call.replaceAllUsesWith(PoisonValue::get(Call.getType()));
  Call.eraseFromParent();
}
