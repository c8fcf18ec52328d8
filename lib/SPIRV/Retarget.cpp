//===- Retarget.cpp - Turns a SPIR module into an AMDGPU one --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SPIRV/Retarget.h"
#include "Builtins/Recognizer.h"
#include "SPIRV/AddressSpaces.h"
#include "Support/Compat.h"
#include "Support/Features.h"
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

/// Clang gives each HIP module a variable with such a name.
static bool isFromHIP(const Module &M) {
  return any_of(M.globals(), [](const GlobalVariable &V) {
    return V.getName().starts_with("__hip_cuid_");
  });
}

static std::optional<uint64_t> itemsIn(const Function &Kernel, StringRef Kind) {
  MDNode *Size = Kernel.getMetadata(Kind);
  if (!Size)
    return std::nullopt;
  uint64_t Items = 1;
  for (const MDOperand &Extent : Size->operands())
    if (auto *Number = mdconst::dyn_extract_or_null<ConstantInt>(Extent))
      Items *= Number->getLimitedValue();
  return Items;
}

/// States the least and the most work-items in a group of \p Kernel.
static void boundGroups(Function &Kernel, bool IsHIP) {
  if (Kernel.hasFnAttribute("amdgpu-flat-work-group-size"))
    return;
  std::optional<uint64_t> Exact = itemsIn(Kernel, "reqd_work_group_size");
  uint64_t Most = Exact.value_or(
      itemsIn(Kernel, "max_work_group_size").value_or(IsHIP ? 1024 : 256));
  Kernel.addFnAttr("amdgpu-flat-work-group-size",
                   (Twine(Exact.value_or(1)) + "," + Twine(Most)).str());
}

static void convertCallingConventions(Function &F, const Triple &To) {
  F.setCallingConv(!isKernel(F)   ? CallingConv::C
                   : To.isNVPTX() ? CallingConv::PTX_Kernel
                                  : CallingConv::AMDGPU_KERNEL);
  // SPIR-V does not record which functions reach a barrier.
  F.setConvergent();
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      Call->setCallingConv(CallingConv::C);
}

/// Producers differ in their names. One that we do not know gets the widest.
static StringRef scopeFor(StringRef Name, const Triple &To) {
  bool IsNVPTX = To.isNVPTX();
  StringRef SubGroup = IsNVPTX ? "block" : "wavefront",
            WorkGroup = IsNVPTX ? "block" : "workgroup";
  return StringSwitch<StringRef>(Name)
      .Case("singlethread", "singlethread")
      .Case("work_item", "singlethread")
      .Case("subgroup", SubGroup)
      .Case("sub_group", SubGroup)
      .Case("workgroup", WorkGroup)
      .Case("work_group", WorkGroup)
      .Case("device", IsNVPTX ? "device" : "agent")
      .Default("");
}

static void convertSyncScopes(Function &F, const Triple &To) {
  LLVMContext &Context = F.getContext();
  SmallVector<StringRef> Names;
  Context.getSyncScopeNames(Names);
  for (Instruction &I : instructions(F))
    if (I.isAtomic())
      TypeSwitch<Instruction *>(&I)
          .Case<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst,
                FenceInst>([&](auto *Atomic) {
            Atomic->setSyncScopeID(Context.getOrInsertSyncScopeID(
                scopeFor(Names[Atomic->getSyncScopeID()], To)));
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

/// Gives functions the names that clang would for the target, as a library and
/// another module have them.
static void renameFunctions(Module &M, const Triple &To) {
  // One function's new name can be another's old one.
  SmallVector<std::pair<Function *, std::string>> Renamed;
  for (Function &F : M) {
    if (F.hasLocalLinkage() || isKernel(F) || F.isIntrinsic() ||
        sourceNameOf(F.getName()).empty() ||
        BuiltinSymbol::recognize(F.getName()))
      continue;
    // On NVPTX constant memory has become global, so a library must be asked
    // for that overload. Of OpenCL's functions only the loads have both.
    bool ReadsGlobal = To.isNVPTX() && F.isDeclaration() &&
                       sourceNameOf(F.getName()).starts_with("vload");
    unsigned ConstantSpace =
        ReadsGlobal ? AMDGPUAS::GLOBAL_ADDRESS : AMDGPUAS::CONSTANT_ADDRESS;
    Renamed.emplace_back(&F, renumberAddressSpaces(F.getName(), ConstantSpace));
    F.setName("");
  }
  for (auto &[F, Name] : Renamed) {
    Function *Same = M.getFunction(Name);
    if (Same && F->isDeclaration()) {
      F->replaceAllUsesWith(Same);
      F->eraseFromParent();
    } else {
      F->setName(Name);
    }
  }
}

static bool isNVIDIA(StringRef Chip) { return Chip.starts_with("sm_"); }

static Error checkChip(StringRef Chip) {
  if (Chip.empty())
    return createStringError("no chip is set; pass chip=NAME or -mcpu");
  if (!isNVIDIA(Chip) && AMDGPU::parseArchAMDGCN(Chip) == AMDGPU::GK_NONE)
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

Triple RetargetPass::targetFor(const Module &M) const {
  if (!Target.empty())
    return Triple(Target);
  bool IsNVPTX =
      Chip.empty()
          ? any_of(M,
                   [](const Function &F) {
                     return isNVIDIA(
                         F.getFnAttribute("target-cpu").getValueAsString());
                   })
          : isNVIDIA(Chip);
  return Triple(IsNVPTX ? "nvptx64-nvidia-cuda" : "amdgcn-amd-amdhsa");
}

Error RetargetPass::retarget(Module &M, const Triple &To) const {
  Triple From(M.getTargetTriple());
  if (Error E = checkModule(M, From, Chip))
    return E;
  if (To.isNVPTX() &&
      (!compat::SupportsNVPTX || From.getVendor() == Triple::AMD))
    return createStringError(compat::SupportsNVPTX
                                 ? "the module is for AMD's chips alone"
                                 : "NVPTX needs LLVM 22");
  for (Function &F : M)
    dropFeaturesOfAllChips(F);
  if (!compat::setTarget(M, To))
    return createStringError("the back end of " + To.str() +
                             " is not registered");
  // Such HIP calls AMDGPU's intrinsics, and none of OpenCL's builtins.
  if (From.getVendor() == Triple::AMD && !M.getModuleFlag("amdgpu_printf_kind"))
    M.addModuleFlag(Module::Error, "amdgpu_printf_kind",
                    MDString::get(M.getContext(), "hostcall"));

  bool IsHIP = isFromHIP(M);
  copyCalledKernels(M);
  Error Unmapped = convertAddressSpaces(M);
  renameFunctions(M, To);
  for (GlobalObject &Object : M.global_objects())
    setVisibility(Object);
  for (Function &F : M) {
    if (F.isIntrinsic())
      continue;
    if (isKernel(F) && To.isAMDGCN())
      boundGroups(F, IsHIP);
    convertCallingConventions(F, To);
    convertSyncScopes(F, To);
    if (!Chip.empty())
      F.addFnAttr("target-cpu", Chip);
    if (Wave64 && To.isAMDGCN())
      F.addFnAttr("target-features", "+wavefrontsize64");
  }
  if (To.isAMDGCN()) {
    amdgpu::recordCodeObjectVersion(M);
    amdgpu::alignLocalArguments(M);
  }
  return Unmapped;
}

/// The triple alone may have been forced on a SPIR module.
static bool isAlreadyFor(const Module &M, const Triple &To) {
  const auto &Own = Triple(M.getTargetTriple());
  if (To.isNVPTX())
    return Own.isNVPTX() || Own.str().empty();
  return Own.isAMDGCN() &&
         M.getDataLayout().getAllocaAddrSpace() == AMDGPUAS::PRIVATE_ADDRESS;
}

PreservedAnalyses RetargetPass::run(Module &M, ModuleAnalysisManager &) {
  Triple To = targetFor(M);
  if (isAlreadyFor(M, To))
    return PreservedAnalyses::all();
  if (Error E = retarget(M, To))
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
    } else if (Option.consume_front("target=")) {
      Triple To(Option);
      if (!To.isAMDGCN() && To.getArch() != Triple::nvptx64)
        return createStringError("'" + Option +
                                 "' is neither amdgcn nor nvptx64");
      Pass.Target = Option;
    } else {
      return createStringError("wave-lower-retarget has no option '" + Option +
                               "'; it has chip=NAME, target=TRIPLE and wave64");
    }
  }
  return Pass;
}

void RetargetPass::printPipeline(raw_ostream &OS,
                                 function_ref<StringRef(StringRef)>) const {
  OS << "wave-lower-retarget<" << (Chip.empty() ? "" : "chip=" + Chip + ";")
     << (Target.empty() ? "" : "target=" + Target + ";")
     << (Wave64 ? "wave64" : "") << '>';
}
