//===- SubGroupSize.cpp - Sub-group sizes that kernels require ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/SubGroupSize.h"
#include "Support/CallGraph.h"
#include "Support/Diagnostics.h"
#include "Support/Mangling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace wavelower;

constexpr StringLiteral OwnSize = "wavelower-sub-group-size",
                        LoweredFor = "wavelower-lowered-for-sub-groups";

std::optional<uint64_t>
wavelower::requiredSubGroupSize(const Function &Kernel) {
  MDNode *Required = Kernel.getMetadata(RequiredSubGroupSize);
  if (!Required)
    return std::nullopt;
  auto *Size =
      Required->getNumOperands() == 1
          ? mdconst::dyn_extract_or_null<ConstantInt>(Required->getOperand(0))
          : nullptr;
  return Size ? Size->getLimitedValue() : 0;
}

static unsigned sizeIn(const Function &F, StringRef Attribute) {
  unsigned Size = 0;
  to_integer(F.getFnAttribute(Attribute).getValueAsString(), Size);
  return is_contained({8U, 16U, 32U, 64U}, Size) ? Size : 0;
}

unsigned wavelower::ownSubGroupSize(const Function &F) {
  return sizeIn(F, OwnSize);
}

void wavelower::setOwnSubGroupSize(Function &F, unsigned Size) {
  if (Size)
    F.addFnAttr(OwnSize, utostr(Size));
  else
    F.removeFnAttr(OwnSize);
}

void wavelower::noteLoweredFor(Function &F, unsigned Size) {
  F.addFnAttr(LoweredFor, utostr(Size));
}

void wavelower::checkLinkedSubGroups(Module &M) {
  for (Function &F : M) {
    unsigned Lowered = sizeIn(F, LoweredFor);
    if (!Lowered)
      continue;
    FunctionSet Callers;
    Callers.insert(&F);
    addCallers(Callers);
    for (Function *Caller : Callers)
      if (unsigned Size = ownSubGroupSize(*Caller);
          Size && Size != Lowered && requiredSubGroupSize(*Caller))
        reportError(*Caller, {},
                    "it requires sub-groups of " + Twine(Size) + ", but '" +
                        displayNameOf(F.getName()) + "' was compiled for " +
                        Twine(Lowered) +
                        "; define that function in the kernel's file");
  }
}
