//===- IRInput.cpp - Gives IR what the flags give OpenCL C ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/IRInput.h"
#include "Driver/Guard.h"
#include "Driver/Workspace.h"
#include "Support/Compat.h"
#include "Support/Features.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace wavelower;
using namespace wavelower::cc;

/// Clang would put its own triple on any module, with only a warning.
static Error checkTriple(const Triple &Own, StringRef Source,
                         const Request &R) {
  bool IsSPIR = is_contained({Triple::spir64, Triple::spirv64}, Own.getArch());
  if (IsSPIR ||
      (R.isForNVPTX() ? Own.getArch() == Triple::nvptx64 || Own.str().empty()
                      : Own.getArch() == Triple::amdgcn))
    return Error::success();
  return createStringError(
      Source + ": the module is for '" + Own.str() + "', not for " +
      (R.isForNVPTX() ? "nvptx64" : "amdgcn") + ", spir64 or spirv64");
}

static bool isKernel(const Function &F) {
  return is_contained({CallingConv::AMDGPU_KERNEL, CallingConv::PTX_Kernel,
                       CallingConv::SPIR_KERNEL},
                      F.getCallingConv());
}

static void setAttributes(Function &F, const Request &R, StringRef WaveSize) {
  F.addFnAttr("target-cpu", R.processor());

  Arguments Features;
  StringRef Own = F.getFnAttribute("target-features").getValueAsString();
  if (!Own.empty())
    Features.emplace_back(Own);
  append_range(Features, R.FrontEnd.TargetFeatures);
  // It may have come from another function of the module.
  if (!WaveSize.empty() && !Own.contains("+wavefrontsize"))
    Features.push_back("+wavefrontsize" + WaveSize.str());
  if (!Features.empty())
    F.addFnAttr("target-features", join(Features, ","));

  if (F.isDeclaration())
    return;
  for (const auto &[Name, Value] : R.FrontEnd.FunctionAttributes)
    F.addFnAttr(Name, Value);
  if (R.FrontEnd.HasUniformGroups && isKernel(F))
    F.addFnAttr("uniform-work-group-size",
                toStringRef(*R.FrontEnd.HasUniformGroups));
}

static void setFloatRules(Function &F, const FrontEndChoices &Choices) {
  for (Instruction &I : instructions(F)) {
    if (!isa<FPMathOperator>(I))
      continue;
    // This adds to the instruction's own.
    I.setFastMathFlags(Choices.FastMath);
    if (Choices.RoundsDivideAndSqrt)
      I.setMetadata(LLVMContext::MD_fpmath, nullptr);
  }
}

static void setAtomicRules(Function &F, bool UsesDeviceMemory) {
  F.addFnAttr(compat::KeptUnsafeFloatAtomics, toStringRef(UsesDeviceMemory));
  if (compat::FloatAtomicsNeedAttribute)
    return;
  MDNode *Mark = UsesDeviceMemory ? MDNode::get(F.getContext(), {}) : nullptr;
  for (Instruction &I : instructions(F))
    if (isa<AtomicRMWInst>(I))
      for (StringRef Name :
           {"amdgpu.no.fine.grained.memory", "amdgpu.no.remote.memory",
            "amdgpu.ignore.denormal.mode"})
        I.setMetadata(Name, Mark);
}

/// LLVM may drop the attribute as it reads a function's body from bitcode, so
/// this looks at the first bitcode that there was, and reads no bodies.
static Expected<StringSet<>> findUnsafeFloatAtomics(StringRef Original,
                                                    MemoryBufferRef Converted) {
  auto File = MemoryBuffer::getFile(Original);
  if (!File)
    return errorCodeToError(File.getError());
  bool IsBitcode = identify_magic((*File)->getBuffer()) == file_magic::bitcode;
  LLVMContext Context;
  auto M = getLazyBitcodeModule(IsBitcode ? **File : Converted, Context);
  if (!M)
    return M.takeError();
  StringSet<> Names;
  for (const Function &F : **M)
    if (F.getFnAttribute(compat::UnsafeFloatAtomics).getValueAsString() ==
        "true")
      Names.insert(F.getName());
  return Names;
}

Expected<CodeSettings> wavelower::cc::applyFlagsToIR(StringRef Path,
                                                     StringRef Original,
                                                     StringRef Source,
                                                     const Request &R) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Source, File.getError());
  LLVMContext Context;
  std::unique_ptr<Module> M;
  if (Error E = parseBitcodeFile(**File, Context).moveInto(M))
    return createFileError(Source, std::move(E));
  if (Error E = checkTriple(Triple(M->getTargetTriple()), Source, R))
    return std::move(E);

  for (Function &F : *M)
    dropFeaturesOfAllChips(F);
  Expected<CodeSettings> Own =
      CodeSettings::ofModule(*M, Source, /*IsCompiled=*/false);
  if (!Own)
    return Own.takeError();
  CodeSettings All = R.Settings;
  if (Error E = All.merge(*Own))
    return std::move(E);

  // ThinLTO's value would clash with that of the other inputs.
  if (M->getModuleFlag(SplitUnitFlag))
    M->setModuleFlag(Module::Error, SplitUnitFlag, uint32_t(1));

  unsigned Version = 0;
  if (!M->getModuleFlag(CodeObjectVersionFlag) &&
      to_integer(All.get(Setting::CodeObjectVersion), Version))
    M->addModuleFlag(Module::Error, CodeObjectVersionFlag, Version * 100);
  Expected<StringSet<>> Unsafe = findUnsafeFloatAtomics(Original, **File);
  if (!Unsafe)
    return createFileError(Source, Unsafe.takeError());
  for (Function &F : *M) {
    if (F.isIntrinsic())
      continue;
    setAttributes(F, R, All.get(Setting::WaveSize));
    setFloatRules(F, R.FrontEnd);
    if (R.FrontEnd.UsesDeviceMemory)
      setAtomicRules(F, *R.FrontEnd.UsesDeviceMemory);
    else if (Unsafe->contains(F.getName()))
      setAtomicRules(F, true);
  }

  std::string Bitcode;
  raw_string_ostream OS(Bitcode);
  WriteBitcodeToFile(*M, OS);
  if (Error E = writeFile(Path, Bitcode))
    return std::move(E);
  return All;
}
