//===- Guard.cpp - The driver's plugin for clang and the linker -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/Guard.h"
#include "Support/Compat.h"
#include "Support/Mangling.h"
#include "Support/SubGroupSize.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace wavelower::cc;

// The linker reads its options before it loads a plugin, so it has the default.
static cl::opt<std::string>
    Output(StringRef{GuardOutputOption}, cl::Hidden,
           cl::init(GuardOutputLinked.str()),
           cl::desc("What wavelower-cc does with this module"));

/// Whether a kernel of the same module may reach \p F.
static bool mayBeCalled(const Function &F) {
  SmallSetVector<const Function *, 8> Callers;
  Callers.insert(&F);
  for (size_t I = 0; I != Callers.size(); ++I) {
    if (Callers[I]->getCallingConv() == CallingConv::AMDGPU_KERNEL)
      return true;
    for (const Use &U : Callers[I]->uses()) {
      auto *Call = dyn_cast<CallBase>(U.getUser());
      if (!Call || !Call->isCallee(&U))
        return true;
      Callers.insert(Call->getFunction());
    }
  }
  return false;
}

/// The back end crashes if inlining brings debug values into whole-wave code.
/// WaveLower guards against that only in a module that it knows to be for LTO.
static void forbidInliningAcrossFiles(Module &M) {
  for (Function &F : M) {
    if (F.hasLocalLinkage() || F.isIntrinsic())
      continue;
    F.removeFnAttr(Attribute::AlwaysInline);
    F.addFnAttr(Attribute::NoInline);
    for (User *U : F.users())
      if (auto *Call = dyn_cast<CallBase>(U)) {
        Call->removeFnAttr(Attribute::AlwaysInline);
        Call->setIsNoInline();
      }
  }
}

namespace {
/// Where the back end cannot place a function's local memory, it emits a trap
/// and a warning that many flags hide. This makes that warning an error.
class TrapRefuser : public DiagnosticHandler {
public:
  explicit TrapRefuser(std::unique_ptr<DiagnosticHandler> Next)
      : Next(std::move(Next)) {
    HasErrors = this->Next->HasErrors;
  }

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    auto *Trap = dyn_cast<DiagnosticInfoUnsupported>(&Info);
    if (!Trap || Trap->getSeverity() != DS_Warning ||
        !StringRef(Trap->getMessage().str())
             .starts_with("local memory global used by non-kernel"))
      return Next->handleDiagnostics(Info);

    const Function &F = Trap->getFunction();
    bool IsCalled = mayBeCalled(F);
    if ((!IsCalled && Output == GuardOutputLinked) ||
        !Reported.insert(&F).second)
      return true;
    F.getContext().diagnose(DiagnosticInfoUnsupported(
        F,
        "'" + demangle(F.getName()) + "' uses local memory and would trap: " +
            (IsCalled ? "let it be inlined, or do without -global-isel"
                      : "no kernel of this file calls it, so compile with "
                        "-flto"),
        F.getSubprogram()));
    return true;
  }

  bool isAnalysisRemarkEnabled(StringRef Pass) const override {
    return Next->isAnalysisRemarkEnabled(Pass);
  }
  bool isMissedOptRemarkEnabled(StringRef Pass) const override {
    return Next->isMissedOptRemarkEnabled(Pass);
  }
  bool isPassedOptRemarkEnabled(StringRef Pass) const override {
    return Next->isPassedOptRemarkEnabled(Pass);
  }
  bool isAnyRemarkEnabled() const override {
    return Next->isAnyRemarkEnabled();
  }

private:
  std::unique_ptr<DiagnosticHandler> Next;
  SmallPtrSet<const Function *, 4> Reported;
};

struct RefuseTrapsPass : PassInfoMixin<RefuseTrapsPass> {
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    LLVMContext &Context = M.getContext();
    Context.setDiagnosticHandler(
        std::make_unique<TrapRefuser>(Context.getDiagnosticHandler()),
        /*RespectFilters=*/true);
    return PreservedAnalyses::all();
  }
};

/// From 21 on, clang exports a copy of each kernel's body, for kernels in other
/// files to call. With no other file, that only doubles the work.
struct HideKernelBodiesPass : PassInfoMixin<HideKernelBodiesPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    if (M.getModuleFlag(SplitUnitFlag))
      return PreservedAnalyses::all();
    for (Function &F : M)
      if (!F.isDeclaration() &&
          F.getName().starts_with(wavelower::KernelBodyPrefix))
        F.setLinkage(GlobalValue::InternalLinkage);
    return PreservedAnalyses::none();
  }
};

struct CheckSubGroupsPass : PassInfoMixin<CheckSubGroupsPass> {
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    wavelower::checkLinkedSubGroups(M);
    return PreservedAnalyses::all();
  }
};

/// A link needs the bitcode if a call crosses the object's boundary.
struct KeepBitcodePass : PassInfoMixin<KeepBitcodePass> {
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    std::string Bitcode;
    raw_string_ostream OS(Bitcode);
    std::unique_ptr<Module> Copy = CloneModule(M);
    if (!M.debug_compile_units().empty())
      forbidInliningAcrossFiles(*Copy);
    WriteBitcodeToFile(*Copy, OS);
    embedBufferInModule(M, MemoryBufferRef(Bitcode, ""), BitcodeSection);
    return PreservedAnalyses::none();
  }
};
} // namespace

static void registerGuard(PassBuilder &PB) {
  PB.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) {
        if (Output == GuardOutputLinked)
          Passes.addPass(HideKernelBodiesPass());
      });
  // From LLVM 20 on, the next two callbacks get one more argument.
  PB.registerPipelineEarlySimplificationEPCallback(
      [&PB](ModulePassManager &Passes, auto...) {
        // With LTO, LLVM 22 leaves this to the linker, which no longer has the
        // library that printf becomes a call of.
        cantFail(PB.parsePassPipeline(
            Passes, "amdgpu-printf-runtime-binding,strip-dead-prototypes"));
      });
  PB.registerOptimizerLastEPCallback([](ModulePassManager &Passes, auto...) {
    Passes.addPass(RefuseTrapsPass());
    if (Output == GuardOutputObject)
      Passes.addPass(KeepBitcodePass());
  });
  PB.registerFullLinkTimeOptimizationEarlyEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(CheckSubGroupsPass());
      });
  PB.registerFullLinkTimeOptimizationLastEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(RefuseTrapsPass());
      });
}

extern "C" LLVM_ATTRIBUTE_WEAK
    LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
    llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "WaveLowerGuard", LLVM_VERSION_STRING,
          registerGuard};
}
