//===- CodeFlags.cpp - The flags that shape the code ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/CodeFlags.h"
#include "Driver/ClangOptions.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::opt;
using namespace wavelower::cc;

/// Clang applies these flags to the atomic instructions that it emits itself,
/// and leaves nothing that the pass could read.
static StringRef memoryImpliedBy(const ArgList &Args) {
  std::optional<bool> FineGrained = lastOf(Args, FineGrainedSwitch),
                      Remote = lastOf(Args, RemoteMemorySwitch);
  if (FineGrained == true || Remote == true)
    return "shared";
  bool IsOwn = FineGrained == false && Remote == false;
  return IsOwn || lastOf(Args, UnsafeFloatAtomicsSwitch) == true ? "device"
                                                                 : "";
}

static void readFloatFlags(const ArgList &Args, FrontEndChoices &Choices) {
  FastMathFlags &Fast = Choices.FastMath;
  bool IsRelaxed = Args.hasArg(OPT_cl_fast_relaxed_math) ||
                   Args.hasFlag(OPT_ffast_math, OPT_fno_fast_math, false);
  if (IsRelaxed || Args.hasArg(OPT_cl_unsafe_math_optimizations)) {
    Fast.setFast();
    Fast.setNoInfs(false);
    Fast.setNoNaNs(false);
  }
  if (IsRelaxed || Args.hasArg(OPT_cl_finite_math_only)) {
    Fast.setNoInfs();
    Fast.setNoNaNs();
  }
  if (Args.hasArg(OPT_cl_no_signed_zeros))
    Fast.setNoSignedZeros();

  Choices.RoundsDivideAndSqrt =
      Args.hasArg(OPT_cl_fp32_correctly_rounded_divide_sqrt);
  if (const Arg *Mode = Args.getLastArg(OPT_fdenormal_fp_math_EQ))
    Choices.FunctionAttributes.emplace_back("denormal-fp-math",
                                            Mode->getValue());
  if (Args.hasArg(OPT_cl_denorms_are_zero))
    Choices.FunctionAttributes.emplace_back("denormal-fp-math-f32",
                                            "preserve-sign,preserve-sign");
}

static Error readAMDGPUFlags(const ArgList &Args, Request &R) {
  Arguments &Features = R.FrontEnd.TargetFeatures;
  for (StringRef Feature : drop_begin(split(R.Chip, ':')))
    if (!Feature.empty())
      Features.push_back(Feature.back() + Feature.drop_back().str());
  if (Args.hasFlag(OPT_mwavefrontsize64, OPT_mno_wavefrontsize64, false))
    Features.emplace_back("+wavefrontsize64");
  for (const Arg *A : Args.filtered(OPT_m_amdgpu_Features_Group)) {
    StringRef Name = A->getOption().getName().drop_front();
    bool IsOff = Name.consume_front("no-");
    Features.push_back((IsOff ? "-" : "+") + Name.str());
  }

  CodeSettings Named = CodeSettings::ofFeatures(join(Features, ","), "");
  if (lastOf(Args, {OPT_mwavefrontsize64, OPT_mno_wavefrontsize64}) == false)
    Named.set(Setting::WaveSize, defaultWaveSize(R.processor()), "");
  if (const Arg *Version = Args.getLastArg(OPT_mcode_object_version_EQ)) {
    StringRef Value = Version->getValue();
    if (!is_contained({"4", "5", "6"}, Value))
      return createStringError("unsupported code object version '" + Value +
                               "': use 4, 5 or 6");
    Named.set(Setting::CodeObjectVersion, Value, "");
  }
  return R.Settings.merge(Named);
}

Error wavelower::cc::readCodeFlags(const ArgList &Args, Request &R) {
  StringRef Memory = memoryImpliedBy(Args);
  // First, so that an explicit option overrides it.
  if (!Memory.empty())
    R.PassOptions.insert(R.PassOptions.begin(),
                         "-wave-lower-memory=" + Memory.str());

  R.Settings.set(Setting::Chip, R.processor(), "");
  R.FrontEnd.HasUniformGroups =
      lastOf(Args, {OPT_foffload_uniform_block, OPT_fno_offload_uniform_block});
  readFloatFlags(Args, R.FrontEnd);
  if (R.isForNVPTX()) {
    R.FrontEnd.TargetFeatures = Args.getAllArgValues(OPT_cuda_feature_EQ);
    return Error::success();
  }

  if (!Memory.empty())
    R.FrontEnd.UsesDeviceMemory = Memory == "device";
  return readAMDGPUFlags(Args, R);
}
