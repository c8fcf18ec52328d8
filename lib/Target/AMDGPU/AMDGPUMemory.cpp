//===- AMDGPUMemory.cpp - Scopes, fences and atomic hints -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Compat.h"
#include "Target/AMDGPU/AMDGPU.h"
#include "Target/AMDGPU/AMDGPUWorkarounds.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/MemoryModelRelaxationAnnotations.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace wavelower;

using compat::UnsafeFloatAtomics;

static bool allowsUnsafeFloatAtomics(const Function &F) {
  return any_of(
      ArrayRef<StringRef>{UnsafeFloatAtomics, compat::KeptUnsafeFloatAtomics},
      [&](StringRef Name) {
        return F.getFnAttribute(Name).getValueAsString() == "true";
      });
}

namespace {
class AMDGPUMemory : public Memory {
public:
  AMDGPUMemory(IRBuilderBase &B, MemoryKind Kind) : Memory(B), Kind(Kind) {}

  Value *update(AtomicRMWInst::BinOp Op, Value *Pointer, Value *V,
                const Synchronization &Sync) override {
    Synchronization Widened = Sync;
    if (Kind == MemoryKind::Shared && compat::ScopeDecidesNativeAtomics &&
        is_contained({AtomicRMWInst::Min, AtomicRMWInst::Max,
                      AtomicRMWInst::UMin, AtomicRMWInst::UMax},
                     Op) &&
        Pointer->getType()->getPointerAddressSpace() != AMDGPUAS::LOCAL_ADDRESS)
      Widened.Reach = Scope::System;
    auto *Update = cast<AtomicRMWInst>(Memory::update(Op, Pointer, V, Widened));
    excludePrivate(*Update, Pointer);
    if (Update->getPointerAddressSpace() != AMDGPUAS::LOCAL_ADDRESS)
      describeMemory(*Update, Sync.Reach);
    return Update;
  }

  Value *compareExchange(Value *Pointer, Value *Expected, Value *Desired,
                         const Synchronization &Sync, AtomicOrdering OnFailure,
                         bool IsWeak) override {
    Value *Exchange = Memory::compareExchange(Pointer, Expected, Desired, Sync,
                                              OnFailure, IsWeak);
    excludePrivate(*cast<Instruction>(Exchange), Pointer);
    if (IsWeak || !(Desired->getType()->isIntegerTy(8) ||
                    Desired->getType()->isIntegerTy(16)))
      return Exchange;
    // The back end makes this a loop, and CompareReusedAfterLoop spoils its
    // flag.
    Value *Old = amdgpu::hide(B, B.CreateExtractValue(Exchange, 0));
    return B.CreateInsertValue(B.CreateInsertValue(Exchange, Old, 0),
                               B.CreateICmpEQ(Old, Expected), 1);
  }

  void fence(const Synchronization &Sync) override {
    if (Sync.Spaces.none())
      return;
    FenceInst *Fence =
        B.CreateFence(Sync.Order, scopeNamed(Sync.Reach, /*OneSpace=*/false));
    if (!Sync.Spaces.both())
      Fence->setMetadata(
          LLVMContext::MD_mmra,
          MMRAMetadata::getTagMD(B.getContext(), compat::FenceSpaceTag,
                                 Sync.Spaces.Local ? "local" : "global"));
  }

  void fenceOnItsOwn(const Synchronization &Sync) override {
    auto Separate = [&] {
      if (isPresent(amdgpu::Fault::FenceTakenForAnother) && !Sync.Spaces.none())
        B.CreateIntrinsic(B.getVoidTy(), Intrinsic::sideeffect, {});
    };
    Separate();
    fence(Sync);
    Separate();
  }

  void barrier(Scope Reach, FencedSpaces Spaces) override {
    fence({AtomicOrdering::Release, Reach, Spaces});
    B.CreateIntrinsic(B.getVoidTy(), Intrinsic::amdgcn_s_barrier, {});
    fence({AtomicOrdering::Acquire, Reach, Spaces});
  }

  /// The rules differ by chip and by version, so this asks the back end.
  bool isNative(AtomicRMWInst::BinOp Op, Value *Pointer, Type *Ty,
                const Synchronization &Sync) override {
    const TargetSubtargetInfo *Chip = subtarget();
    if (!Chip)
      return false;
    // PCIe lacks these as it does a maximum, which LLVM overlooks.
    if (compat::ScopeDecidesNativeAtomics && Kind != MemoryKind::Device &&
        is_contained(
            {AtomicRMWInst::And, AtomicRMWInst::Or, AtomicRMWInst::Xor}, Op))
      Op = AtomicRMWInst::UMax;
    Function &F = *B.GetInsertBlock()->getParent();
    AttributeList Attributes = F.getAttributes();
    auto *Trial =
        cast<AtomicRMWInst>(update(Op, Pointer, PoisonValue::get(Ty), Sync));
    // Some instructions exist only without a result.
    Value *User = B.CreateFreeze(Trial);
    bool IsLoop = Chip->getTargetLowering()->shouldExpandAtomicRMWInIR(Trial) ==
                  TargetLowering::AtomicExpansionKind::CmpXChg;
    cast<Instruction>(User)->eraseFromParent();
    Trial->eraseFromParent();
    F.setAttributes(Attributes);
    return !IsLoop;
  }

  bool flushesLikeAdd(Space Where, Type *Ty) override {
    // Only LDS follows the mode, and only for floats.
    if (Ty->isFloatTy() && Where == Space::Local)
      return true;
    const TargetSubtargetInfo *Chip = subtarget();
    bool Keeps = !Ty->isFloatTy() ||
                 (Chip && Chip->checkFeatures(
                              "+memory-atomic-fadd-f32-denormal-support"));
    return denormalMode(Ty) ==
           (Keeps ? DenormalMode::getIEEE() : DenormalMode::getPreserveSign());
  }

  bool gainsByDeviceMemory() const override {
    return Kind == MemoryKind::Default;
  }

  Value *loadInvariant(Type *Ty, Value *Pointer) override {
    // Only through a constant pointer is this sure to be a scalar load.
    return Memory::loadInvariant(
        Ty,
        B.CreateAddrSpaceCast(Pointer, B.getPtrTy(AMDGPUAS::CONSTANT_ADDRESS)));
  }

  Value *forOneLane(Value *Pointer) override {
    return isPresent(amdgpu::Fault::AtomicOfOneLaneAggregated)
               ? forEachLane(Pointer)
               : Pointer;
  }

  /// A zero that the back end cannot see through makes the address look
  /// varying, and is free: the instruction needs a zero in a VGPR anyway.
  Value *forEachLane(Value *Pointer) override {
    Value *Zero = amdgpu::hide(B, B.getInt32(0));
    return B.CreateInBoundsPtrAdd(Pointer, B.CreateZExt(Zero, B.getInt64Ty()));
  }

  Value *pointsInto(Value *Pointer, Space Where) override {
    if (Where == Space::Global) {
      Value *IsLocal = pointsInto(Pointer, Space::Local);
      return B.CreateNot(
          B.CreateOr(IsLocal, pointsInto(Pointer, Space::Private)));
    }
    return B.CreateIntrinsic(B.getInt1Ty(),
                             Where == Space::Local
                                 ? Intrinsic::amdgcn_is_shared
                                 : Intrinsic::amdgcn_is_private,
                             {Pointer});
  }

  Value *nullPointer(PointerType *Ty) override {
    return ConstantExpr::getPointerBitCastOrAddrSpaceCast(
        ConstantPointerNull::get(B.getPtrTy(AMDGPUAS::FLAT_ADDRESS)), Ty);
  }

private:
  /// Null if this LLVM was built without the target.
  const TargetSubtargetInfo *subtarget() {
    const Function &F = *B.GetInsertBlock()->getParent();
    if (!Machine)
      Machine = compat::createMachine(Triple(F.getParent()->getTargetTriple()));
    return Machine ? Machine->getSubtargetImpl(F) : nullptr;
  }

  SyncScope::ID scopeOf(const Synchronization &Sync) override {
    // In OpenCL only seq_cst orders one address space against another.
    return scopeNamed(Sync.Reach,
                      Sync.Order != AtomicOrdering::SequentiallyConsistent &&
                          !Sync.Spaces.both());
  }

  SyncScope::ID scopeNamed(Scope Reach, bool OneSpace) {
    constexpr StringLiteral Names[][2] = {
        {"singlethread", "singlethread-one-as"},
        {"wavefront", "wavefront-one-as"},
        {"workgroup", "workgroup-one-as"},
        {"agent", "agent-one-as"},
        {"", "one-as"}};
    return B.getContext().getOrInsertSyncScopeID(
        Names[static_cast<unsigned>(Reach)][OneSpace]);
  }

  /// OpenCL has no private atomics, so a flat one needs no test for that.
  void excludePrivate(Instruction &Atomic, Value *Pointer) {
    if (Pointer->getType()->getPointerAddressSpace() == AMDGPUAS::FLAT_ADDRESS)
      Atomic.setMetadata(
          "noalias.addrspace",
          MDBuilder(B.getContext())
              .createRange(APInt(32, AMDGPUAS::PRIVATE_ADDRESS),
                           APInt(32, AMDGPUAS::PRIVATE_ADDRESS + 1)));
  }

  /// Tells the back end when the native instruction is known to work.
  void describeMemory(AtomicRMWInst &Update, Scope Reach) {
    Function &F = *Update.getFunction();
    bool IsFloat = Update.isFloatingPointOperation();
    bool IsDeviceOnly =
        Kind == MemoryKind::Device ||
        (Kind == MemoryKind::Default && allowsUnsafeFloatAtomics(F));
    if (IsFloat && Kind == MemoryKind::Shared)
      F.removeFnAttr(UnsafeFloatAtomics);
    bool ScopeSaysSo =
        Kind == MemoryKind::Default && !IsFloat && Reach != Scope::System;
    if (!IsDeviceOnly && !ScopeSaysSo)
      return;

    MDNode *Empty = MDNode::get(B.getContext(), {});
    Update.setMetadata("amdgpu.no.fine.grained.memory", Empty);
    Update.setMetadata("amdgpu.no.remote.memory", Empty);
    if (Update.getOperation() == AtomicRMWInst::FAdd &&
        Update.getType()->isFloatTy())
      Update.setMetadata("amdgpu.ignore.denormal.mode", Empty);
    if (IsFloat && compat::FloatAtomicsNeedAttribute)
      F.addFnAttr(UnsafeFloatAtomics, "true");
  }

  MemoryKind Kind;
  std::unique_ptr<TargetMachine> Machine;
};
} // namespace

std::unique_ptr<Memory> amdgpu::createMemory(IRBuilderBase &B,
                                             MemoryKind Kind) {
  return std::make_unique<AMDGPUMemory>(B, Kind);
}
