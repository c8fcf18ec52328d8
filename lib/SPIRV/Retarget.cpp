//===- Retarget.cpp - Turns a SPIR module into an AMDGPU one --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SPIRV/Retarget.h"
#include "Builtins/Recognizer.h"
#include "SPIRV/AddressSpaces.h"
#include "Support/Compat.h"
#include "Support/Mangling.h"
#include "Target/AMDGPU/AMDGPUABI.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/TargetParser/TargetParser.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace wavelower;

static bool isKernel(const Function &F) {
  return F.getCallingConv() == CallingConv::SPIR_KERNEL;
}

/// SPIR lets one kernel call another, and AMDGPU does not.
static void copyCalledKernels(Module &M) {
  auto IsCall = [](Use &U) {
    auto *Call = dyn_cast<CallBase>(U.getUser());
    return Call && Call->isCallee(&U);
  };
  for (Function &F : M) {
    if (!isKernel(F) || none_of(F.uses(), IsCall))
      continue;
    ValueToValueMapTy Unused;
    Function *Copy = CloneFunction(&F, Unused);
    Copy->setName(F.getName() + ".body");
    Copy->setLinkage(GlobalValue::InternalLinkage);
    Copy->setCallingConv(CallingConv::SPIR_FUNC);
    F.replaceUsesWithIf(Copy, IsCall);
  }
}

/// The least and the most work-items in a group of \p Kernel.
static std::string flatGroupSizeOf(const Function &Kernel) {
  MDNode *Required = Kernel.getMetadata("reqd_work_group_size");
  if (!Required)
    return "1,256";
  uint64_t Items = 1;
  for (const MDOperand &Extent : Required->operands())
    if (auto *Number = mdconst::dyn_extract_or_null<ConstantInt>(Extent))
      Items *= Number->getLimitedValue();
  return (Twine(Items) + "," + Twine(Items)).str();
}

static void convertCallingConventions(Function &F) {
  if (isKernel(F) && !F.hasFnAttribute("amdgpu-flat-work-group-size"))
    F.addFnAttr("amdgpu-flat-work-group-size", flatGroupSizeOf(F));
  F.setCallingConv(isKernel(F) ? CallingConv::AMDGPU_KERNEL : CallingConv::C);
  // SPIR-V does not record which functions reach a barrier.
  F.setConvergent();
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      Call->setCallingConv(CallingConv::C);
}

/// Producers differ in their names. One that we do not know gets the widest.
static StringRef scopeFor(StringRef Name) {
  return StringSwitch<StringRef>(Name)
      .Case("singlethread", "singlethread")
      .Case("work_item", "singlethread")
      .Case("subgroup", "wavefront")
      .Case("sub_group", "wavefront")
      .Case("workgroup", "workgroup")
      .Case("work_group", "workgroup")
      .Case("device", "agent")
      .Default("");
}

static void convertSyncScopes(Function &F) {
  LLVMContext &Context = F.getContext();
  SmallVector<StringRef> Names;
  Context.getSyncScopeNames(Names);
  for (Instruction &I : instructions(F))
    if (I.isAtomic())
      TypeSwitch<Instruction *>(&I)
          .Case<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst,
                FenceInst>([&](auto *Atomic) {
            Atomic->setSyncScopeID(Context.getOrInsertSyncScopeID(
                scopeFor(Names[Atomic->getSyncScopeID()])));
          });
}

/// The runtime looks up kernels and variables. All else is hidden, so that a
/// function which no library defines fails the link and not the load.
static void setVisibility(GlobalObject &Object) {
  if (Object.hasLocalLinkage() || Object.getName().starts_with("llvm."))
    return;
  auto *F = dyn_cast<Function>(&Object);
  Object.setVisibility(F && !isKernel(*F) ? GlobalValue::HiddenVisibility
                                          : GlobalValue::ProtectedVisibility);
}

/// Gives the library functions the names that a library for AMDGPU defines.
static void renameLibraryFunctions(Module &M) {
  // One function's new name can be another's old one.
  SmallVector<std::pair<Function *, std::string>> Renamed;
  for (Function &F : M)
    if (F.isDeclaration() && !sourceNameOf(F.getName()).empty() &&
        !F.isIntrinsic() && !BuiltinSymbol::recognize(F.getName())) {
      Renamed.emplace_back(&F, renumberAddressSpaces(F.getName()));
      F.setName("");
    }
  for (auto &[F, Name] : Renamed) {
    if (Function *Same = M.getFunction(Name)) {
      F->replaceAllUsesWith(Same);
      F->eraseFromParent();
    } else {
      F->setName(Name);
    }
  }
}

static Error checkChip(StringRef Chip) {
  if (Chip.empty())
    return createStringError("no chip is set; pass chip=NAME or -mcpu");
  if (AMDGPU::parseArchAMDGCN(Chip) == AMDGPU::GK_NONE)
    return createStringError("'" + Chip + "' is not an AMDGPU chip");
  return Error::success();
}

static Error checkModule(const Module &M, const Triple &From, StringRef Chip) {
  if (From.getArch() != Triple::spir64 && From.getArch() != Triple::spirv64)
    return createStringError("the module is for '" + From.str() +
                             "', not for spir64 or spirv64");
  if (!M.alias_empty() || !M.ifunc_empty())
    return createStringError("aliases are not supported");
  for (const Function &F : M) {
    if (isKernel(F) && F.isDeclaration())
      return createStringError("the kernel '" + F.getName() +
                               "' is not defined; link the modules first");
    if (Chip.empty() && !F.isDeclaration())
      if (Error E =
              checkChip(F.getFnAttribute("target-cpu").getValueAsString()))
        return E;
  }
  return Error::success();
}

Error RetargetPass::retarget(Module &M) const {
  if (Error E = checkModule(M, Triple(M.getTargetTriple()), Chip))
    return E;
  if (!compat::setTarget(M, Triple("amdgcn-amd-amdhsa")))
    return createStringError("the AMDGPU back end is not registered");
  amdgpu::recordCodeObjectVersion(M);

  copyCalledKernels(M);
  Error Unmapped = convertAddressSpaces(M);
  renameLibraryFunctions(M);
  for (GlobalObject &Object : M.global_objects())
    setVisibility(Object);
  for (Function &F : M) {
    if (F.isIntrinsic())
      continue;
    convertCallingConventions(F);
    convertSyncScopes(F);
    if (!Chip.empty())
      F.addFnAttr("target-cpu", Chip);
    if (Wave64)
      F.addFnAttr("target-features", "+wavefrontsize64");
  }
  amdgpu::alignLocalArguments(M);
  return Unmapped;
}

PreservedAnalyses RetargetPass::run(Module &M, ModuleAnalysisManager &) {
  // The triple alone may have been forced on a SPIR module.
  if (Triple(M.getTargetTriple()).getArch() == Triple::amdgcn &&
      M.getDataLayout().getAllocaAddrSpace() == AMDGPUAS::PRIVATE_ADDRESS)
    return PreservedAnalyses::all();
  if (Error E = retarget(M))
    M.getContext().emitError("wave-lower-retarget: " + toString(std::move(E)));
  return PreservedAnalyses::none();
}

Expected<RetargetPass> RetargetPass::parse(StringRef Text) {
  RetargetPass Pass;
  while (!Text.empty()) {
    StringRef Option;
    std::tie(Option, Text) = Text.split(';');
    if (Option == "wave64") {
      Pass.Wave64 = true;
    } else if (Option.consume_front("chip=")) {
      if (Error E = checkChip(Option))
        return std::move(E);
      Pass.Chip = Option;
    } else {
      return createStringError("wave-lower-retarget has no option '" + Option +
                               "'; it has chip=NAME and wave64");
    }
  }
  return Pass;
}

void RetargetPass::printPipeline(raw_ostream &OS,
                                 function_ref<StringRef(StringRef)>) const {
  OS << "wave-lower-retarget<" << (Chip.empty() ? "" : "chip=" + Chip + ";")
     << (Wave64 ? "wave64" : "") << '>';
}
