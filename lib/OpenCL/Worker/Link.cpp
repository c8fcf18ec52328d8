//===- Link.cpp - Units to a code object or PTX ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/BuildOptions.h"
#include "OpenCL/Worker/Gains.h"
#include "OpenCL/Worker/Kernels.h"
#include "OpenCL/Worker/Math.h"
#include "OpenCL/Worker/Worker.h"
#include "Support/CallGraph.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"

using namespace llvm;
using namespace wavelower;
using namespace wavelower::opencl;

static Expected<std::unique_ptr<Module>> merge(ArrayRef<Unit> Units,
                                               LLVMContext &Context) {
  std::string Problem;
  // The default handler exits.
  Context.setDiagnosticHandlerCallBack(
      [](const DiagnosticInfo *Info, void *Out) {
        raw_string_ostream OS(*static_cast<std::string *>(Out));
        DiagnosticPrinterRawOStream Printer(OS);
        if (Info->getSeverity() == DS_Error)
          Info->print(Printer);
      },
      &Problem);
  auto All = std::make_unique<Module>("program", Context);
  Linker Merger(*All);
  for (const Unit &U : Units) {
    auto M = parseBitcodeFile({U.Bitcode, "unit"}, Context);
    if (!M)
      return M.takeError();
    if (Merger.linkInModule(std::move(*M)))
      return createStringError(Problem);
  }
  Context.setDiagnosticHandlerCallBack(nullptr);
  return All;
}

/// Removes what no kernel reaches; if \p Only is set, what that one does not.
static void keepKernels(Module &M, StringRef Only) {
  for (Function &F : M)
    if (!F.isDeclaration() &&
        !(isKernel(F) && (Only.empty() || F.getName() == Only)))
      F.setLinkage(GlobalValue::InternalLinkage);
  ModuleAnalysisManager Unused;
  GlobalDCEPass().run(M, Unused);
}

static void padPrintedStrings(Module &M) {
  Function *Printf = M.getFunction("printf");
  if (!Printf)
    return;
  for (CallBase *Call : callsTo(*Printf))
    for (Use &Argument : drop_begin(Call->args())) {
      StringRef Text;
      if (Argument->getType()->isPointerTy() &&
          getConstantStringInfo(Argument, Text) && Text.size() % 4 == 0)
        Argument = IRBuilder<>(Call).CreateGlobalString(
            (Text + PrintfPadding).str(), "",
            Argument->getType()->getPointerAddressSpace());
    }
}

static Executable describe(const Module &M) {
  // On both targets.
  constexpr unsigned GlobalAddressSpace = 1;
  Executable Described;
  for (const Function &F : M)
    if (isKernel(F))
      Described.Kernels.push_back(describeKernel(F));
  Described.HasVariables = any_of(M.globals(), [](const GlobalVariable &V) {
    return V.getAddressSpace() == GlobalAddressSpace && !V.isConstant() &&
           !V.getName().starts_with("llvm.");
  });
  return Described;
}

/// A float rule of one unit must not reach the code of another.
static Strings sharedOptions(ArrayRef<Unit> Units) {
  Strings Shared = Units.front().CodeOptions;
  for (const Unit &U : Units)
    erase_if(Shared, [&](StringRef Flag) {
      return !is_contained(U.CodeOptions, Flag);
    });
  return Shared;
}

static bool anyUnitHas(const Job &J, StringRef Option) {
  return any_of(J.Units, [&](const Unit &U) {
    return is_contained(U.CodeOptions, Option);
  });
}

static bool relaxesMath(const Job &J) {
  return anyUnitHas(J, "-cl-fast-relaxed-math") ||
         anyUnitHas(J, "-cl-unsafe-math-optimizations");
}

static Strings codeFlags(const Job &J) {
  Strings Flags = sharedOptions(J.Units);
  erase(Flags, StreamingPipes);
  if (anyUnitHas(J, StreamingPipes))
    Flags.insert(Flags.end(), {"-mllvm", StreamingPipes.str()});
  // LLVM rounds these correctly, which takes longer than OpenCL asks for.
  if (J.For.isNVIDIA() && !relaxesMath(J) &&
      !anyUnitHas(J, "-cl-fp32-correctly-rounded-divide-sqrt"))
    Flags.insert(Flags.end(), {"-mllvm", "-nvptx-prec-divf32=1", "-mllvm",
                               "-nvptx-prec-sqrtf32=0"});
  if (!J.CudaFolder.empty())
    Flags.push_back("--cuda-path=" + J.CudaFolder);
  if (J.Kernel.empty())
    return Flags;
  auto [X, Y, Z] = J.Shape.Size;
  Flags.insert(
      Flags.end(),
      {"-mllvm", formatv("-wave-lower-group-size={0}x{1}x{2}", X, Y, Z)});
  if (J.Shape.DividesGrid)
    Flags.emplace_back("-cl-uniform-work-group-size");
  return Flags;
}

Expected<std::string> Worker::generateCode(const Module &M,
                                           StringRef RemarksPath,
                                           bool MayUseLibclcMath) {
  std::string Bitcode;
  raw_string_ostream OS(Bitcode);
  WriteBitcodeToFile(M, OS);
  Expected<std::string> Input = Files.save("program", Bitcode);
  if (!Input)
    return Input;
  Strings Flags = codeFlags(J);
  Flags.insert(Flags.end(),
               {"-foptimization-record-file=" + RemarksPath.str(),
                "-foptimization-record-passes=wave-lower", "-xir", *Input});
  if (J.ROCmLibraries.empty())
    return drive(Flags);

  for (StringRef Library : {"/ocml.bc", "/ockl.bc", "/opencl.bc"})
    noteTool(J.ROCmLibraries + Library.str());
  Flags.push_back("--rocm-device-lib-path=" + J.ROCmLibraries);
  Expected<std::string> Code = drive(Flags);
  if (Code || (!MayUseLibclcMath && any_of(M, isLibraryMath)) ||
      M.getFunction("printf"))
    return Code;
  // Libraries from an older LLVM lack the builtins for generic pointers.
  consumeError(Code.takeError());
  Result.Messages.clear();
  Flags.pop_back();
  return drive(Flags);
}

Error Worker::link() {
  assert(!J.Units.empty() && "nothing to link");
  LLVMContext Context;
  std::unique_ptr<Module> M;
  if (Error E = merge(J.Units, Context).moveInto(M))
    return E;
  Result.Linked = describe(*M);
  keepKernels(*M, J.Kernel);
  padPrintedStrings(*M);
  // For relaxed math NVIDIA's compiler has faster forms than libdevice's.
  if (!J.CudaFolder.empty() && !relaxesMath(J))
    forwardMathToLibdevice(*M);

  bool IsOptional =
      J.Is == Job::Kind::LinkIfBetter && !usesAddedFeature(*M, J.For);
  if (Error E = IsOptional ? checkWorthTrying(*M, !J.ROCmLibraries.empty())
                           : Error::success()) {
    IsRepeatable = true;
    return E;
  }
  Expected<std::string> RemarksPath = Files.save("remarks", "");
  if (!RemarksPath)
    return RemarksPath.takeError();
  if (Error E = generateCode(*M, *RemarksPath, !IsOptional)
                    .moveInto(Result.Linked.Code))
    return E;
  Expected<Gains> Found = findGains(*M, *RemarksPath, J.For);
  if (!Found)
    return Found.takeError();

  IsRepeatable = true;
  if (IsOptional && Found->Improved.empty())
    return createStringError("it would gain nothing");
  for (KernelInfo &Kernel : Result.Linked.Kernels)
    Kernel.GainsFromSize = Found->SizeDependent.contains(Kernel.Name);
  Result.Summary = Found->Improved.empty()
                       ? "it needs more than the vendor's compiler has"
                       : "it improves " + join(Found->Improved, ", ");
  return Error::success();
}
