//===- CodeSettings.cpp - What the parts of a program must agree on -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/CodeSettings.h"
#include "Support/SubGroupSize.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/TargetParser/TargetParser.h"

using namespace llvm;
using namespace wavelower::cc;

/// The settings that are one target feature each. Their values are + and -.
constexpr std::pair<Setting, StringLiteral> Switches[] = {
    {Setting::XNACK, "xnack"},
    {Setting::SRAMECC, "sramecc"},
    {Setting::CUMode, "cumode"},
    {Setting::TgSplit, "tgsplit"}};

static std::string describe(Setting Which, const std::string &Value) {
  switch (Which) {
  case Setting::Chip:
    return Value;
  case Setting::WaveSize:
    return "waves of " + Value;
  case Setting::CodeObjectVersion:
    return "code object version " + Value;
  case Setting::XNACK:
    return "xnack" + Value;
  case Setting::SRAMECC:
    return "sramecc" + Value;
  case Setting::CUMode:
    return Value == "+" ? "-mcumode" : "-mno-cumode";
  case Setting::TgSplit:
    return Value == "+" ? "-mtgsplit" : "-mno-tgsplit";
  }
  llvm_unreachable("unknown setting");
}

StringRef wavelower::cc::defaultWaveSize(StringRef Processor) {
  unsigned Features =
      AMDGPU::getArchAttrAMDGCN(AMDGPU::parseArchAMDGCN(Processor));
  return Features & AMDGPU::FEATURE_WAVE32 ? "32" : "64";
}

void CodeSettings::set(Setting Which, StringRef Value, const Twine &Origin) {
  Choices[Which] = {Value.str(), Origin.str()};
}

StringRef CodeSettings::get(Setting Which) const {
  auto Found = Choices.find(Which);
  return Found == Choices.end() ? StringRef() : Found->second.Value;
}

Error CodeSettings::merge(const CodeSettings &Other) {
  for (const auto &[Which, Theirs] : Other.Choices) {
    const Choice &Ours = Choices.try_emplace(Which, Theirs).first->second;
    if (Ours.Value != Theirs.Value)
      return createStringError(
          Theirs.Origin + " was compiled for " + describe(Which, Theirs.Value) +
          ", not for " + describe(Which, Ours.Value) +
          (Ours.Origin.empty() ? "" : " like " + Ours.Origin));
  }
  return Error::success();
}

CodeSettings CodeSettings::ofFeatures(StringRef Features, const Twine &Origin) {
  CodeSettings Found;
  for (StringRef Feature : split(Features, ',')) {
    for (auto [Which, Name] : Switches)
      if (Feature.substr(1) == Name)
        Found.set(Which, Feature.take_front(), Origin);
    if (Feature.consume_front("+wavefrontsize"))
      Found.set(Setting::WaveSize, Feature, Origin);
  }
  return Found;
}

static CodeSettings settingsOf(const Function &F, StringRef File,
                               bool IsCompiled) {
  std::string Origin = (File + ": '" + F.getName() + "'").str();
  CodeSettings Found = CodeSettings::ofFeatures(
      F.getFnAttribute("target-features").getValueAsString(), Origin);
  StringRef Chip = F.getFnAttribute("target-cpu").getValueAsString();
  if (Chip.empty())
    return Found;
  Found.set(Setting::Chip, Chip, Origin);
  if (!IsCompiled || AMDGPU::parseArchAMDGCN(Chip) == AMDGPU::GK_NONE)
    return Found;

  auto SetDefault = [&](Setting Which, StringRef Value) {
    if (Found.get(Which).empty())
      Found.set(Which, Value, Origin);
  };
  SetDefault(Setting::WaveSize, defaultWaveSize(Chip));
  SetDefault(Setting::TgSplit, "-");
  // Only chips with waves of 32 have the other mode.
  if (defaultWaveSize(Chip) == "32")
    SetDefault(Setting::CUMode, "-");
  return Found;
}

Expected<CodeSettings> CodeSettings::ofModule(const Module &M, StringRef File,
                                              bool IsCompiled) {
  CodeSettings Found;
  if (auto *Version = mdconst::dyn_extract_or_null<ConstantInt>(
          M.getModuleFlag(CodeObjectVersionFlag)))
    Found.set(Setting::CodeObjectVersion,
              utostr(Version->getLimitedValue() / 100), File);
  for (const Function &F : M) {
    if (F.isDeclaration())
      continue;
    CodeSettings Own = settingsOf(F, File, IsCompiled);
    // The pass may have given it other waves, and then it calls no other file.
    if (ownSubGroupSize(F) &&
        Own.get(Setting::WaveSize) == utostr(ownSubGroupSize(F)))
      Own.Choices.erase(Setting::WaveSize);
    if (Error E = Found.merge(Own))
      return std::move(E);
  }
  return Found;
}

CodeSettings CodeSettings::ofObject(const object::ELFObjectFileBase &Object,
                                    StringRef File) {
  using namespace ELF;
  assert(Object.getEMachine() == EM_AMDGPU && "the flags are AMDGPU's");
  CodeSettings Found;
  Found.set(Setting::Chip, Object.tryGetCPUName().value_or("no chip"), File);
  Found.set(
      Setting::CodeObjectVersion,
      utostr(Object.getEIdentABIVersion() + 4 - ELFABIVERSION_AMDGPU_HSA_V4),
      File);

  auto ReadSwitch = [&](Setting Which, unsigned Mask, unsigned On,
                        unsigned Off) {
    unsigned Bits = Object.getPlatformFlags() & Mask;
    if (Bits == On || Bits == Off)
      Found.set(Which, Bits == On ? "+" : "-", File);
  };
  ReadSwitch(Setting::XNACK, EF_AMDGPU_FEATURE_XNACK_V4,
             EF_AMDGPU_FEATURE_XNACK_ON_V4, EF_AMDGPU_FEATURE_XNACK_OFF_V4);
  ReadSwitch(Setting::SRAMECC, EF_AMDGPU_FEATURE_SRAMECC_V4,
             EF_AMDGPU_FEATURE_SRAMECC_ON_V4, EF_AMDGPU_FEATURE_SRAMECC_OFF_V4);
  return Found;
}
