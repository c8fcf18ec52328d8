//===- Compat.cpp - What differs between LLVM versions --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Compat.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace wavelower;

/// A triple as LLVM's interfaces take it.
static const auto &keyOf(const Triple &TT) {
#if LLVM_VERSION_MAJOR >= 21
  return TT; // NOLINT(bugprone-return-const-ref-from-parameter)
#else
  return TT.str();
#endif
}

std::unique_ptr<TargetMachine> compat::createMachine(const Triple &TT) {
  std::string Reason;
  const Target *Found = TargetRegistry::lookupTarget(keyOf(TT), Reason);
  return std::unique_ptr<TargetMachine>(
      Found ? Found->createTargetMachine(keyOf(TT), "", "", {}, std::nullopt)
            : nullptr);
}

bool compat::setTarget(Module &M, const Triple &TT) {
  std::unique_ptr<TargetMachine> Machine = createMachine(TT);
  if (!Machine)
    return false;
  M.setTargetTriple(keyOf(TT));
  M.setDataLayout(Machine->createDataLayout());
  return true;
}

std::unique_ptr<MCSubtargetInfo>
compat::createSubtargetInfo(const Triple &TT, StringRef CPU,
                            StringRef Features) {
  std::string Reason;
  const Target *Found = TargetRegistry::lookupTarget(keyOf(TT), Reason);
#if LLVM_VERSION_MAJOR >= 22
  const Triple &Key = TT;
#else
  StringRef Key = TT.str();
#endif
  return std::unique_ptr<MCSubtargetInfo>(
      Found ? Found->createMCSubtargetInfo(Key, CPU, Features) : nullptr);
}

namespace {
class UniformityTTI : public TargetTransformInfoImplCRTPBase<UniformityTTI> {
public:
  UniformityTTI(const DataLayout &DL, compat::UniformityRule Rule)
      : TargetTransformInfoImplCRTPBase(DL), Rule(std::move(Rule)) {}

#if LLVM_VERSION_MAJOR >= 21
#define OVERRIDE override
#else
#define OVERRIDE
#endif
  bool hasBranchDivergence(const Function *) const OVERRIDE { return true; }
#if LLVM_VERSION_MAJOR >= 22
  InstructionUniformity
  getInstructionUniformity(const Value *V) const override {
    return Rule(V);
  }
#else
  bool isSourceOfDivergence(const Value *V) const OVERRIDE {
    return Rule(V) == InstructionUniformity::NeverUniform;
  }
  bool isAlwaysUniform(const Value *V) const OVERRIDE {
    return Rule(V) == InstructionUniformity::AlwaysUniform;
  }
#endif

private:
  compat::UniformityRule Rule;
};
} // namespace

TargetTransformInfo compat::createUniformityTTI(const DataLayout &DL,
                                                UniformityRule Rule) {
#if LLVM_VERSION_MAJOR >= 21
  return TargetTransformInfo(
      std::make_unique<UniformityTTI>(DL, std::move(Rule)));
#else
  return TargetTransformInfo(UniformityTTI(DL, std::move(Rule)));
#endif
}
