//===- Compat.cpp - What differs between LLVM 19 and 22 -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Compat.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;
using namespace wavelower;

std::unique_ptr<MCSubtargetInfo>
compat::createSubtargetInfo(const Triple &TT, StringRef CPU,
                            StringRef Features) {
#if LLVM_VERSION_MAJOR >= 22
  const Triple &Key = TT;
#else
  const std::string &Key = TT.str();
#endif
  std::string Reason;
  const Target *Found = TargetRegistry::lookupTarget(Key, Reason);
  return std::unique_ptr<MCSubtargetInfo>(
      Found ? Found->createMCSubtargetInfo(Key, CPU, Features) : nullptr);
}

namespace {
class UniformityTTI : public TargetTransformInfoImplCRTPBase<UniformityTTI> {
public:
  UniformityTTI(const DataLayout &DL, compat::UniformityRule Rule)
      : TargetTransformInfoImplCRTPBase(DL), Rule(std::move(Rule)) {}

#if LLVM_VERSION_MAJOR >= 22
  bool hasBranchDivergence(const Function *) const override { return true; }
  InstructionUniformity
  getInstructionUniformity(const Value *V) const override {
    return Rule(V);
  }
#else
  bool hasBranchDivergence(const Function *) const { return true; }
  bool isSourceOfDivergence(const Value *V) const {
    return Rule(V) == InstructionUniformity::NeverUniform;
  }
  bool isAlwaysUniform(const Value *V) const {
    return Rule(V) == InstructionUniformity::AlwaysUniform;
  }
#endif

private:
  compat::UniformityRule Rule;
};
} // namespace

TargetTransformInfo compat::createUniformityTTI(const DataLayout &DL,
                                                UniformityRule Rule) {
#if LLVM_VERSION_MAJOR >= 22
  return TargetTransformInfo(
      std::make_unique<UniformityTTI>(DL, std::move(Rule)));
#else
  return TargetTransformInfo(UniformityTTI(DL, std::move(Rule)));
#endif
}
