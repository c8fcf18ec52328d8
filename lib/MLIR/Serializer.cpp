//===- Serializer.cpp - Compiles a gpu.module with wave-lower -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MLIR/WaveDialect.h"
#include "Support/Mangling.h"
#include "mlir/Target/LLVM/ROCDL/Utils.h"
#include "wavelower/Passes.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/TargetParser.h"

using namespace mlir;
using namespace wavelower;
using namespace wavelower::wave;

using Bytes = SmallVector<char, 0>;

namespace {
/// MLIR's own serializer, with our passes and without ROCm's linker.
class Serializer : public ROCDL::SerializeGPUModuleBase {
public:
  Serializer(Operation &Module, TargetAttr Target,
             const gpu::TargetOptions &Options)
      : SerializeGPUModuleBase(Module, Target.getRocdl(), Options),
        Options(Options),
        Lowering(llvm::cantFail(parseOptions(Target.getOptions()))) {
    if (toolkitPath.empty())
      toolkitPath = "/opt/rocm";
  }

private:
  void handleModulePreLink(llvm::Module &M) override;
  LogicalResult optimizeModule(llvm::Module &M, int Level) override;
  FailureOr<Bytes> moduleToObject(llvm::Module &M) override;
  FailureOr<Bytes> compileToBinary(StringRef Assembly) override;

  void report(const llvm::DiagnosticInfo &Info);
  InFlightDiagnostic emitError() { return getOperation().emitError(); }

  const gpu::TargetOptions &Options;
  const wavelower::Options Lowering;
  bool HasErrors = false;
};
} // namespace

void Serializer::report(const llvm::DiagnosticInfo &Info) {
  if (Info.getSeverity() != llvm::DS_Error &&
      Info.getSeverity() != llvm::DS_Warning)
    return;
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  llvm::DiagnosticPrinterRawOStream Printer(OS);
  Info.print(Printer);
  HasErrors |= Info.getSeverity() == llvm::DS_Error;
  (Info.getSeverity() == llvm::DS_Error ? emitError()
                                        : getOperation().emitWarning())
      << StringRef(Text).trim();
}

void Serializer::handleModulePreLink(llvm::Module &M) {
  M.getContext().setDiagnosticHandlerCallBack(
      [](const llvm::DiagnosticInfo *Info, void *Self) {
        static_cast<Serializer *>(Self)->report(*Info);
      },
      this);
  // MLIR asks ROCm's library for these, and OpenCL's are the same.
  for (StringRef Query : {"get_local_size", "get_num_groups"})
    if (llvm::Function *F = M.getFunction(("__ockl_" + Query).str());
        F && F->isDeclaration()) {
      F->replaceAllUsesWith(
          M.getOrInsertFunction(mangle(Query, "j"), F->getFunctionType())
              .getCallee());
      F->eraseFromParent();
    }
  SerializeGPUModuleBase::handleModulePreLink(M);
}

LogicalResult Serializer::optimizeModule(llvm::Module &M, int Level) {
  using llvm::OptimizationLevel;
  if (llvm::AMDGPU::parseArchAMDGCN(chip) == llvm::AMDGPU::GK_NONE)
    return emitError() << "'" << chip << "' is not an AMDGPU chip";
  FailureOr<llvm::TargetMachine *> Machine = getOrCreateTargetMachine();
  if (failed(Machine))
    return failure();
  assert(0 <= Level && Level <= 3 && "the target's verifier checks it");
  (*Machine)->setOptLevel(static_cast<llvm::CodeGenOptLevel>(Level));

  // The pass reads the chip from each function. A library's may name others.
  for (llvm::Function &F : M) {
    if (F.isDeclaration())
      continue;
    F.addFnAttr("target-cpu", chip);
    StringRef Own = F.getFnAttribute("target-features").getValueAsString();
    if (!features.empty())
      F.addFnAttr("target-features",
                  (Own + (Own.empty() ? "" : ",") + features).str());
  }

  llvm::PipelineTuningOptions Tuning;
  Tuning.SLPVectorization = true;
  llvm::LoopAnalysisManager Loops;
  llvm::FunctionAnalysisManager Functions;
  llvm::CGSCCAnalysisManager Components;
  llvm::ModuleAnalysisManager Modules;
  llvm::PassBuilder PB(*Machine, Tuning);
  registerWaveLower(PB, Lowering);
  PB.registerModuleAnalyses(Modules);
  PB.registerCGSCCAnalyses(Components);
  PB.registerFunctionAnalyses(Functions);
  PB.registerLoopAnalyses(Loops);
  PB.crossRegisterProxies(Loops, Functions, Components, Modules);
  const OptimizationLevel Levels[] = {
      OptimizationLevel::O0, OptimizationLevel::O1, OptimizationLevel::O2,
      OptimizationLevel::O3};
  PB.buildPerModuleDefaultPipeline(Levels[Level]).run(M, Modules);
  return failure(HasErrors);
}

FailureOr<Bytes> Serializer::moduleToObject(llvm::Module &M) {
  if (Options.getCompilationTarget() >= gpu::CompilationTarget::Binary)
    for (llvm::Function &F : M)
      if (F.isDeclaration() && !F.isIntrinsic() && !F.use_empty())
        return emitError() << "nothing defines '" << displayNameOf(F.getName())
                           << "'";
  FailureOr<Bytes> Object = moduleToObjectImpl(Options, M);
  if (HasErrors)
    return failure();
  return Object;
}

FailureOr<Bytes> Serializer::compileToBinary(StringRef Assembly) {
  FailureOr<Bytes> Object = ROCDL::assembleIsa(Assembly, triple, chip, features,
                                               [&] { return emitError(); });
  if (failed(Object))
    return failure();
  SmallString<128> Path;
  if (std::error_code EC =
          llvm::sys::fs::createTemporaryFile("wave", "o", Path))
    return emitError() << "cannot make a temporary file: " << EC.message();
  llvm::FileRemover Remover(Path);
  if (llvm::Error E = llvm::writeToOutput(Path, [&](raw_ostream &OS) {
        OS.write(Object->data(), Object->size());
        return llvm::Error::success();
      }))
    return emitError() << llvm::toString(std::move(E));

  constexpr StringLiteral Linker = WAVELOWER_LLVM_BIN_DIR "/ld.lld";
  if (llvm::sys::ExecuteAndWait(Linker, {Linker, "-shared", Path, "-o", Path}))
    return emitError() << Linker << " failed";
  auto Linked = llvm::MemoryBuffer::getFile(Path);
  if (!Linked)
    return emitError() << Path << ": " << Linked.getError().message();
  return Bytes((*Linked)->getBufferStart(), (*Linked)->getBufferEnd());
}

/// See CompareReusedAfterLoop in Faults.def. LLVM has only this one switch for
/// the whole process.
static void disableMachineCSE() {
  static llvm::once_flag Once;
  llvm::call_once(Once, [] {
    llvm::cl::Option *Switch =
        llvm::cl::getRegisteredOptions().lookup("disable-machine-cse");
    if (!Switch->getNumOccurrences())
      Switch->addOccurrence(0, Switch->ArgStr, "true");
  });
}

std::optional<Bytes>
TargetAttr::serializeToObject(Operation *Module,
                              const gpu::TargetOptions &Options) const {
  Serializer::init();
  disableMachineCSE();
  return Serializer(*Module, *this, Options).run();
}

/// The object names the ROCDL target alone, so later tools need no plugin.
Attribute TargetAttr::createObject(Operation *Module, const Bytes &Object,
                                   const gpu::TargetOptions &Options) const {
  return cast<gpu::TargetAttrInterface>(getRocdl())
      .createObject(Module, Object, Options);
}
