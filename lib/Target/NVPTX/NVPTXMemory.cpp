//===- NVPTXMemory.cpp - Orders and scopes in PTX -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/NVPTX/NVPTX.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace wavelower;

/// The opcode of PTX's atom for \p Op on 32 or 64 bits, without its width.
static StringRef wideOpcode(AtomicRMWInst::BinOp Op) {
  switch (Op) {
  case AtomicRMWInst::Add:
  case AtomicRMWInst::Sub:
    return "add.u";
  case AtomicRMWInst::FAdd:
    return "add.f";
  case AtomicRMWInst::Min:
    return "min.s";
  case AtomicRMWInst::UMin:
    return "min.u";
  case AtomicRMWInst::Max:
    return "max.s";
  case AtomicRMWInst::UMax:
    return "max.u";
  case AtomicRMWInst::And:
    return "and.b";
  case AtomicRMWInst::Or:
    return "or.b";
  case AtomicRMWInst::Xor:
    return "xor.b";
  case AtomicRMWInst::Xchg:
    return "exch.b";
  default:
    return "";
  }
}

namespace {
class NVPTXMemory : public Memory {
public:
  using Memory::Memory;

  /// Works around AtomicLosesOrderAndScope (LLVM 22; llvm-project#179553),
  /// which test/Target/NVPTX/Faults shows: a native atomic is left relaxed at
  /// device scope. Fences restore the order, as in PTX's C++ mapping.
  Value *update(AtomicRMWInst::BinOp Op, Value *Pointer, Value *V,
                const Synchronization &Sync) override {
    std::string Opcode = nativeOpcode(Op, V->getType());
    if (Opcode.empty())
      return Memory::update(Op, Pointer, V, Sync);

    bool IsSequential = Sync.Order == AtomicOrdering::SequentiallyConsistent;
    if (isReleaseOrStronger(Sync.Order))
      fence({IsSequential ? Sync.Order : AtomicOrdering::Release, Sync.Reach,
             Everything});
    Value *Old =
        Sync.Reach == Scope::System || V->getType()->isVectorTy()
            ? updateInAssembly(Opcode, Sync.Reach, Pointer,
                               Op == AtomicRMWInst::Sub ? B.CreateNeg(V) : V)
            : Memory::update(Op, Pointer, V,
                             {AtomicOrdering::Monotonic, Sync.Reach});
    if (isAcquireOrStronger(Sync.Order))
      fence({AtomicOrdering::Acquire, Sync.Reach, Everything});
    return Old;
  }

  /// One request to the L2 cache in place of two. LLVM has no such atomic.
  std::array<Value *, 2> loadPair(Value *Pointer) override {
    Type *Word = B.getInt64Ty();
    InlineAsm *Load = InlineAsm::get(
        FunctionType::get(StructType::get(Word, Word), Pointer->getType(),
                          /*isVarArg=*/false),
        "ld.relaxed.gpu.global.v2.u64 {$0, $1}, [$2];", "=l,=l,l,~{memory}",
        /*hasSideEffects=*/true);
    Value *Both = B.CreateCall(Load, Pointer);
    return {B.CreateExtractValue(Both, 0), B.CreateExtractValue(Both, 1)};
  }

  void fence(const Synchronization &Sync) override {
    // A thread always sees its own accesses in order.
    if (!Sync.Spaces.none() && Sync.Reach != Scope::WorkItem)
      B.CreateFence(Sync.Order, scopeOf(Sync));
  }

  void barrier(Scope Reach, FencedSpaces Spaces) override {
    // The instruction itself orders all memory within the block.
    FencedSpaces BeyondBlock{/*Local=*/false,
                             Spaces.Global && Reach > Scope::WorkGroup};
    fence({AtomicOrdering::Release, Reach, BeyondBlock});
    B.CreateIntrinsic(B.getVoidTy(),
                      Intrinsic::nvvm_barrier_cta_sync_aligned_all,
                      {B.getInt32(0)});
    fence({AtomicOrdering::Acquire, Reach, BeyondBlock});
  }

  bool isNative(AtomicRMWInst::BinOp Op, Value *, Type *Ty,
                const Synchronization &) override {
    return !nativeOpcode(Op, Ty).empty();
  }

  bool flushesLikeAdd(Space Where, Type *Ty) override {
    if (!Ty->isFloatTy())
      return true;
    return Where == Space::Global
               ? denormalMode(Ty) == DenormalMode::getPreserveSign()
               : Where == Space::Local &&
                     denormalMode(Ty) == DenormalMode::getIEEE();
  }

  bool fusesIntoLoops() const override { return true; }

  Value *pointsInto(Value *Pointer, Space Where) override {
    Intrinsic::ID Test =
        Where == Space::Global  ? Intrinsic::nvvm_isspacep_global
        : Where == Space::Local ? Intrinsic::nvvm_isspacep_shared
                                : Intrinsic::nvvm_isspacep_local;
    return B.CreateIntrinsic(B.getInt1Ty(), Test, {Pointer});
  }

  Value *nullPointer(PointerType *Ty) override {
    return ConstantPointerNull::get(Ty);
  }

private:
  static constexpr FencedSpaces Everything{/*Local=*/true, /*Global=*/true};

  SyncScope::ID scopeOf(const Synchronization &Sync) override {
    // PTX has nothing narrower than a block.
    if (Sync.Reach == Scope::System)
      return SyncScope::System;
    return B.getContext().getOrInsertSyncScopeID(
        Sync.Reach == Scope::Device ? "device" : "block");
  }

  /// Empty where the back end makes a compare-and-swap loop, which keeps both
  /// order and scope.
  std::string nativeOpcode(AtomicRMWInst::BinOp Op, Type *Ty) const {
    unsigned Bits = Ty->getScalarSizeInBits();
    if (Bits >= 32)
      return wideOpcode(Op).empty() ? "" : (wideOpcode(Op) + Twine(Bits)).str();
    bool IsBFloat = Ty->getScalarType()->isBFloatTy();
    if (Op != AtomicRMWInst::FAdd ||
        (IsBFloat &&
         nvptx::capabilityOf(*B.GetInsertBlock()->getParent()) < 90))
      return "";
    return std::string(IsBFloat ? "add.noftz.bf16" : "add.noftz.f16") +
           (Ty->isVectorTy() ? "x2" : "");
  }

  /// The back end has no system scope, and no native add of a pair.
  Value *updateInAssembly(StringRef Opcode, Scope Reach, Value *Pointer,
                          Value *V) {
    StringRef Among = Reach == Scope::System   ? "sys."
                      : Reach == Scope::Device ? "gpu."
                                               : "cta.";
    unsigned Bits = V->getType()->getPrimitiveSizeInBits();
    Type *Register = B.getIntNTy(Bits);
    StringRef Constraints = Bits == 16   ? "=h,l,h,~{memory}"
                            : Bits == 32 ? "=r,l,r,~{memory}"
                                         : "=l,l,l,~{memory}";
    InlineAsm *Atom = InlineAsm::get(
        FunctionType::get(Register, {B.getPtrTy(), Register},
                          /*isVarArg=*/false),
        ("atom.relaxed." + Among + Opcode + " $0, [$1], $2;").str(),
        Constraints, /*hasSideEffects=*/true);
    Value *Generic = B.CreateAddrSpaceCast(Pointer, B.getPtrTy());
    return B.CreateBitCast(
        B.CreateCall(Atom, {Generic, B.CreateBitCast(V, Register)}),
        V->getType());
  }
};
} // namespace

std::unique_ptr<Memory> nvptx::createMemory(IRBuilderBase &B) {
  return std::make_unique<NVPTXMemory>(B);
}
