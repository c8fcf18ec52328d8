//===- AMDGPUPlatform.cpp - Chips, kernels and attributes -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Compat.h"
#include "Target/AMDGPU/AMDGPU.h"
#include "Target/AMDGPU/AMDGPUABI.h"
#include "Target/AMDGPU/AMDGPUWorkarounds.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/MemoryModelRelaxationAnnotations.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/TargetParser/TargetParser.h"
#include "llvm/TargetParser/Triple.h"
#include <map>

using namespace llvm;
using namespace wavelower;
using amdgpu::Chip;

static Expected<Chip> lookUpChip(const Triple &TT, StringRef CPU,
                                 StringRef Features) {
  if (CPU.empty() || CPU.starts_with("generic"))
    return createStringError(
        "it depends on the chip, and the function has no target-cpu; pass "
        "-mcpu to the front end or to opt");
  if (AMDGPU::parseArchAMDGCN(CPU) == AMDGPU::GK_NONE)
    return createStringError("'" + CPU + "' is not an AMDGPU chip");
  std::unique_ptr<MCSubtargetInfo> Info =
      compat::createSubtargetInfo(TT, CPU, Features);
  if (!Info)
    return createStringError("the AMDGPU back end is not registered");

  StringSet<> Has;
  uint64_t LocalMemoryBytes = 65536;
  for (const SubtargetFeatureKV &Feature :
       Info->getEnabledProcessorFeatures()) {
    StringRef Name = Feature.Key;
    Has.insert(Name);
    if (Name.consume_front("addressablelocalmemorysize"))
      to_integer(Name, LocalMemoryBytes);
  }
  if (!Has.contains("gfx9-insts"))
    return createStringError("it needs gfx9 or later, not " + CPU);

  bool IsGfx9 = !Has.contains("gfx10-insts");
  bool IsWave64 = Has.contains("wavefrontsize64");
  // LLVM 22 hides such a conflict in the subtarget, and trips over it later.
  if (Features.contains("+wavefrontsize32") &&
      (IsGfx9 || Features.contains("+wavefrontsize64")))
    return createStringError("the target features of " + CPU +
                             " give two wave sizes");
  IsWave64 |= IsGfx9;
  bool IsGfx11OrLater = Has.contains("gfx11-insts");
  return Chip{IsWave64 ? 64U : 32U,
              IsGfx9,
              IsGfx11OrLater,
              IsGfx11OrLater,
              IsGfx9 || !IsWave64 || Has.contains("gfx12-insts"),
              Has.contains("gfx12-insts"),
              !IsGfx9 || Has.contains("gfx90a-insts"),
              LocalMemoryBytes};
}

/// What the fences that open \p Code order for the whole group.
template <typename Range>
static FencedSpaces fencedBy(Range Code,
                             bool (*IsStrongEnough)(AtomicOrdering)) {
  FencedSpaces Spaces;
  for (const Instruction &I : Code) {
    auto *Fence = dyn_cast<FenceInst>(&I);
    if (!Fence && I.mayReadOrWriteMemory() && !isFenceSeparator(I))
      break;
    if (!Fence || !IsStrongEnough(Fence->getOrdering()) ||
        any_of(ArrayRef<StringLiteral>{"singlethread", "singlethread-one-as",
                                       "wavefront", "wavefront-one-as"},
               [&](StringRef Name) {
                 return Fence->getSyncScopeID() ==
                        I.getContext().getOrInsertSyncScopeID(Name);
               }))
      continue;
    MMRAMetadata Tags(I);
    bool IsNarrowed = Tags.hasTagWithPrefix(compat::FenceSpaceTag);
    Spaces.Local |= !IsNarrowed || Tags.hasTag(compat::FenceSpaceTag, "local");
    Spaces.Global |=
        !IsNarrowed || Tags.hasTag(compat::FenceSpaceTag, "global");
  }
  return Spaces;
}

constexpr StringLiteral FlatGroupSize = "amdgpu-flat-work-group-size";

namespace {
class AMDGPUPlatform : public Platform {
public:
  explicit AMDGPUPlatform(Module &M)
      : Platform({AMDGPUAS::FLAT_ADDRESS, AMDGPUAS::GLOBAL_ADDRESS,
                  AMDGPUAS::LOCAL_ADDRESS, AMDGPUAS::PRIVATE_ADDRESS},
                 AMDGPUAS::CONSTANT_ADDRESS, CallingConv::AMDGPU_KERNEL),
        M(M) {}

  bool runsInLockStep() const override { return true; }

  bool numbersLanes(Intrinsic::ID Id) const override {
    return is_contained({Intrinsic::amdgcn_workitem_id_x,
                         Intrinsic::amdgcn_mbcnt_lo,
                         Intrinsic::amdgcn_mbcnt_hi},
                        Id);
  }

  bool boundLaunches(Function &Kernel,
                     std::array<unsigned, 3> Size) const override {
    unsigned Items = Size[0] * Size[1] * Size[2];
    if (!hasDefaultBounds(Kernel) && !boundsAdmit(Kernel, Items))
      return false;
    Kernel.addFnAttr(FlatGroupSize, (Twine(Items) + "," + Twine(Items)).str());
    return true;
  }

  bool raiseDefaultBound(Function &Kernel, unsigned Items) const override {
    if (!hasDefaultBounds(Kernel) || boundsAdmit(Kernel, Items))
      return false;
    Kernel.addFnAttr(FlatGroupSize, ("1," + Twine(Items)).str());
    return true;
  }

  bool hasWavesOf(const Function &F, unsigned Lanes) const override {
    StringRef CPU = F.getFnAttribute("target-cpu").getValueAsString();
    // Of the chips with waves of 32, gfx1250 and its kin have no others.
    return (Lanes == 32 || Lanes == 64) && !CPU.starts_with("gfx125") &&
           AMDGPU::getArchAttrAMDGCN(AMDGPU::parseArchAMDGCN(CPU)) &
               AMDGPU::FEATURE_WAVE32;
  }

  void setWaveSize(Function &F, unsigned Lanes) const override {
    assert(hasWavesOf(F, Lanes) && "the chip has no such waves");
    std::string Features;
    for (StringRef Feature :
         split(F.getFnAttribute("target-features").getValueAsString(), ','))
      if (!Feature.empty() && !Feature.contains("wavefrontsize"))
        Features += (Feature + ",").str();
    F.addFnAttr("target-features", Features + "+wavefrontsize" + utostr(Lanes));
  }

  bool assumesWaveSize(const Instruction &I) const override {
    // ROCm's libraries read this, which clang has set for the whole module.
    if (auto *Load = dyn_cast<LoadInst>(&I))
      return Load->getPointerOperand()
          ->stripPointerCasts()
          ->getName()
          .starts_with("__oclc_wavefrontsize");
    auto *Call = dyn_cast<CallBase>(&I);
    return Call && is_contained({Intrinsic::amdgcn_ballot,
                                 Intrinsic::amdgcn_inverse_ballot,
                                 Intrinsic::amdgcn_icmp, Intrinsic::amdgcn_fcmp,
                                 Intrinsic::amdgcn_mbcnt_lo},
                                Call->getIntrinsicID());
  }

  void admitGroupsOf(Function &Callee, unsigned Items) const override {
    if (!boundsAdmit(Callee, Items))
      Callee.removeFnAttr(FlatGroupSize);
  }

  bool completeABI(Module &M, bool HasBuiltins) const override {
    bool Changed = amdgpu::alignLocalArguments(M);
    return (HasBuiltins && amdgpu::recordCodeObjectVersion(M)) || Changed;
  }

  bool avoidOptimizerFaults(Function &Kernel) const override {
    return amdgpu::avoidOptimizerFaults(Kernel, *this);
  }

  bool avoidBackEndFaults(Module &M) const override {
    return amdgpu::avoidBackEndFaults(M, *this);
  }

  bool isSameAcrossGroup(Intrinsic::ID Id) const override {
    return is_contained(
        {Intrinsic::amdgcn_workgroup_id_x, Intrinsic::amdgcn_workgroup_id_y,
         Intrinsic::amdgcn_workgroup_id_z, Intrinsic::amdgcn_dispatch_ptr,
         Intrinsic::amdgcn_implicitarg_ptr},
        Id);
  }

  std::optional<FencedSpaces>
  asGroupBarrier(const Instruction &I) const override {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || Call->getIntrinsicID() != Intrinsic::amdgcn_s_barrier)
      return std::nullopt;
    const BasicBlock &Block = *I.getParent();
    FencedSpaces Released =
        fencedBy(make_range(std::next(I.getReverseIterator()), Block.rend()),
                 isReleaseOrStronger);
    FencedSpaces Acquired =
        fencedBy(make_range(std::next(I.getIterator()), Block.end()),
                 isAcquireOrStronger);
    return FencedSpaces{Released.Local && Acquired.Local,
                        Released.Global && Acquired.Global};
  }

  StringRef attributeDenying(Intrinsic::ID Id) const override {
    switch (Id) {
    case Intrinsic::amdgcn_workitem_id_x:
      return "amdgpu-no-workitem-id-x";
    case Intrinsic::amdgcn_workitem_id_y:
      return "amdgpu-no-workitem-id-y";
    case Intrinsic::amdgcn_workitem_id_z:
      return "amdgpu-no-workitem-id-z";
    case Intrinsic::amdgcn_workgroup_id_x:
      return "amdgpu-no-workgroup-id-x";
    case Intrinsic::amdgcn_workgroup_id_y:
      return "amdgpu-no-workgroup-id-y";
    case Intrinsic::amdgcn_workgroup_id_z:
      return "amdgpu-no-workgroup-id-z";
    case Intrinsic::amdgcn_dispatch_ptr:
      return "amdgpu-no-dispatch-ptr";
    case Intrinsic::amdgcn_implicitarg_ptr:
      return "amdgpu-no-implicitarg-ptr";
    default:
      return "";
    }
  }

  std::unique_ptr<Dispatch> createDispatch(IRBuilderBase &B) override {
    return amdgpu::createDispatch(B, M);
  }

  std::unique_ptr<Memory> createMemory(IRBuilderBase &B,
                                       MemoryKind Kind) override {
    return amdgpu::createMemory(B, Kind);
  }

  Expected<std::unique_ptr<WaveEmitter>>
  createWave(IRBuilderBase &B, const Function &F) override {
    std::pair Key{F.getFnAttribute("target-cpu").getValueAsString(),
                  F.getFnAttribute("target-features").getValueAsString()};
    auto Known = Chips.find(Key);
    if (Known == Chips.end()) {
      Expected<Chip> Found =
          lookUpChip(Triple(M.getTargetTriple()), Key.first, Key.second);
      if (!Found)
        return Found.takeError();
      Known = Chips.emplace(Key, *Found).first;
    }
    return amdgpu::createWave(B, Known->second);
  }

private:
  void applyLaunchBounds(const Function &Kernel,
                         GroupShape &Shape) const override {
    auto [Low, High] =
        Kernel.getFnAttribute(FlatGroupSize).getValueAsString().split(',');
    unsigned Min, Max;
    if (to_integer(Low.trim(), Min) && to_integer(High.trim(), Max) &&
        1 <= Min && Min <= Max && Max <= GroupShape::Largest) {
      Shape.MinItems = Min;
      Shape.MaxItems = Max;
    }
  }

  /// Clang gives these to an OpenCL kernel that states none.
  bool hasDefaultBounds(const Function &Kernel) const {
    return languageOf(M) == Language::OpenCL &&
           Kernel.getFnAttribute(FlatGroupSize).getValueAsString() == "1,256";
  }

  bool boundsAdmit(const Function &F, unsigned Items) const {
    GroupShape Shape;
    applyLaunchBounds(F, Shape);
    return Shape.MinItems <= Items && Items <= Shape.MaxItems;
  }

  Module &M;
  std::map<std::pair<StringRef, StringRef>, Chip> Chips;
};
} // namespace

std::unique_ptr<Platform> amdgpu::createPlatform(Module &M) {
  return std::make_unique<AMDGPUPlatform>(M);
}
