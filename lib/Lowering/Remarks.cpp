//===- Remarks.cpp - What -Rpass says of each call ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering/Remarks.h"
#include "Support/Diagnostics.h"
#include "llvm/IR/DiagnosticInfo.h"

using namespace llvm;
using namespace wavelower;

Remarks::Remarks(LLVMContext &Context)
    : AreWanted(Context.getLLVMRemarkStreamer() ||
                Context.getDiagHandlerPtr()->isAnyRemarkEnabled(PassName)) {}

void Remarks::setForm(const Builtin &Call, StringRef Form) {
  if (AreWanted)
    Pending[Call.Call].Form = Form;
}

void Remarks::addHint(const Builtin &Call, StringRef Hint) {
  if (AreWanted)
    Pending[Call.Call].Hints.push_back(Hint);
}

void Remarks::emit(const Builtin &Call) {
  if (!AreWanted)
    return;
  Texts Said = Pending.lookup(Call.Call);
  Pending.erase(Call.Call);
  LLVMContext &Context = Call.Call->getContext();
  using Field = DiagnosticInfoOptimizationBase::Argument;
  Context.diagnose(OptimizationRemark(PassName, "Lowered", Call.Call)
                   << Field("Builtin", Call.Name) << " lowered to "
                   << Field("Form", Said.Form));
  for (StringRef Hint : Said.Hints)
    Context.diagnose(
        OptimizationRemarkMissed(PassName, "CouldBeCheaper", Call.Call)
        << Field("Builtin", Call.Name)
        << " could be cheaper: " << Field("Hint", Hint));
}
