//===- Gains.cpp - Whether our build of a program is the better -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Worker/Gains.h"
#include "OpenCL/API.h"
#include "OpenCL/Worker/Kernels.h"
#include "OpenCL/Worker/Math.h"
#include "Support/CallGraph.h"
#include "Support/Mangling.h"
#include "llvm/IR/Module.h"
#include "llvm/Remarks/Remark.h"
#include "llvm/Remarks/RemarkParser.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace wavelower;
using namespace wavelower::opencl;

/// What only the vendor's own compiler and runtime agree on.
static StringRef vendorFeature(StringRef Builtin) {
  if (Builtin.contains("_image") || Builtin.contains("sampler"))
    return "images";
  if (Builtin == "printf")
    return "printf";
  if (Builtin.starts_with("__enqueue_") ||
      Builtin.starts_with("__get_kernel_") || Builtin.starts_with("enqueue_"))
    return "device enqueue";
  return "";
}

static bool takesImage(const Function &F) {
  return isKernel(F) &&
         any_of(describeKernel(F).Arguments, [](const ArgumentInfo &A) {
           bool IsPipe = A.TypeQualifier & CL_KERNEL_ARG_TYPE_PIPE;
           return A.Type == "sampler_t" ||
                  (A.AccessQualifier != CL_KERNEL_ARG_ACCESS_NONE && !IsPipe);
         });
}

static bool isCollective(StringRef Builtin) {
  return (Builtin.starts_with("work_group_") ||
          Builtin.contains("sub_group_")) &&
         !Builtin.ends_with("_barrier") && !Builtin.starts_with("get_");
}

/// Every idiom has a barrier or an atomic.
static bool mayGain(StringRef Builtin) {
  return isCollective(Builtin) || Builtin.contains("_pipe") ||
         Builtin.ends_with("barrier") || Builtin.starts_with("atom");
}

static bool takesPipe(const Function &F) {
  return isKernel(F) &&
         any_of(describeKernel(F).Arguments, [](const ArgumentInfo &A) {
           return A.TypeQualifier & CL_KERNEL_ARG_TYPE_PIPE;
         });
}

bool opencl::usesAddedFeature(const Module &M, const Target &For) {
  return For.isNVIDIA() && is_contained(For.Features, "__opencl_c_pipes") &&
         any_of(M, [](const Function &F) {
           StringRef Name = sourceNameOf(F.getName());
           return takesPipe(F) ||
                  (F.isDeclaration() &&
                   (isCollective(Name) || Name.contains("sub_group")));
         });
}

Error opencl::checkWorthTrying(const Module &M, bool HasVendorMath) {
  bool MayGain = false;
  for (const Function &F : M) {
    if (takesImage(F))
      return createStringError("it uses images");
    if (F.hasOptNone())
      return createStringError("it is built with -cl-opt-disable");
    if (!F.isDeclaration() || F.use_empty())
      continue;
    StringRef Name = sourceNameOf(F.getName());
    if (StringRef Feature = vendorFeature(Name); !Feature.empty())
      return createStringError("it uses " + Feature);
    MayGain |= mayGain(Name);
  }
  if (!MayGain)
    return createStringError("it would gain nothing");
  for (const Function &F : M)
    if (!HasVendorMath && isLibraryMath(F))
      return createStringError("it calls " + sourceNameOf(F.getName()) +
                               ", and we have only libclc's, which may be "
                               "slower or less exact than the vendor's");
  return Error::success();
}

static StringRef fieldOf(const remarks::Remark &R, StringRef Key) {
  for (const remarks::Argument &Field : R.Args)
    if (Field.Key == Key)
      return Field.Val;
  return "";
}

Expected<Gains> opencl::findGains(Module &M, StringRef RemarksPath,
                                  const Target &For) {
  auto File = MemoryBuffer::getFile(RemarksPath);
  if (!File)
    return createFileError(RemarksPath, File.getError());
  StringRef Remarks = (*File)->getBuffer();
  Gains Found;
  if (Remarks.empty())
    return Found;
  auto Parser = remarks::createRemarkParser(remarks::Format::YAML, Remarks);
  if (!Parser)
    return Parser.takeError();

  FunctionSet UseSize;
  for (std::unique_ptr<remarks::Remark> R;;) {
    if (Error End = (*Parser)->next().moveInto(R)) {
      if (Error E =
              handleErrors(std::move(End), [](remarks::EndOfFileError &) {}))
        return std::move(E);
      break;
    }
    if (R->RemarkType != remarks::Type::Passed)
      continue;
    StringRef Builtin = fieldOf(*R, "Builtin"), Idiom = fieldOf(*R, "Idiom");
    // NVIDIA's assembler combines a warp's atomics too.
    bool IsCombined = !For.isNVIDIA() && Builtin.starts_with("atom") &&
                      fieldOf(*R, "Form").ends_with("for each wave");
    if (!Idiom.empty() || isCollective(Builtin) || Builtin.contains("_pipe") ||
        IsCombined)
      Found.Improved.insert((Builtin + Idiom).str());
    if (isCollective(Builtin) || (!Idiom.empty() && !Idiom.ends_with(" loop")))
      if (Function *F = M.getFunction(R->FunctionName))
        UseSize.insert(F);
  }
  addCallers(UseSize);
  for (Function *F : UseSize)
    Found.SizeDependent.insert(F->getName());
  return Found;
}
