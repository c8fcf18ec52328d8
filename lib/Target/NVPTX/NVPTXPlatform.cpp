//===- NVPTXPlatform.cpp - Kernels and special registers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/NVPTX/NVPTX.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace wavelower;

using Registers = std::array<Intrinsic::ID, 3>;
constexpr Registers ThreadId = {Intrinsic::nvvm_read_ptx_sreg_tid_x,
                                Intrinsic::nvvm_read_ptx_sreg_tid_y,
                                Intrinsic::nvvm_read_ptx_sreg_tid_z},
                    BlockSize = {Intrinsic::nvvm_read_ptx_sreg_ntid_x,
                                 Intrinsic::nvvm_read_ptx_sreg_ntid_y,
                                 Intrinsic::nvvm_read_ptx_sreg_ntid_z},
                    BlockId = {Intrinsic::nvvm_read_ptx_sreg_ctaid_x,
                               Intrinsic::nvvm_read_ptx_sreg_ctaid_y,
                               Intrinsic::nvvm_read_ptx_sreg_ctaid_z},
                    BlockCount = {Intrinsic::nvvm_read_ptx_sreg_nctaid_x,
                                  Intrinsic::nvvm_read_ptx_sreg_nctaid_y,
                                  Intrinsic::nvvm_read_ptx_sreg_nctaid_z};

// What NVIDIA's OpenCL driver sets.
constexpr Registers FirstGroup = {Intrinsic::nvvm_read_ptx_sreg_envreg0,
                                  Intrinsic::nvvm_read_ptx_sreg_envreg1,
                                  Intrinsic::nvvm_read_ptx_sreg_envreg2},
                    FirstItem = {Intrinsic::nvvm_read_ptx_sreg_envreg3,
                                 Intrinsic::nvvm_read_ptx_sreg_envreg4,
                                 Intrinsic::nvvm_read_ptx_sreg_envreg5},
                    GroupCount = {Intrinsic::nvvm_read_ptx_sreg_envreg6,
                                  Intrinsic::nvvm_read_ptx_sreg_envreg7,
                                  Intrinsic::nvvm_read_ptx_sreg_envreg8};
constexpr Intrinsic::ID DimensionCount = Intrinsic::nvvm_read_ptx_sreg_envreg9;

namespace {
/// A CUDA launch has no global offset, no short group and no dimension count.
class NVPTXDispatch : public Dispatch {
public:
  explicit NVPTXDispatch(IRBuilderBase &B) : B(B) {}

  /// The last dimension that has more than one work-item.
  Value *dimensions() override {
    Value *Count = B.getInt32(1);
    for (unsigned Dim : {1, 2}) {
      Value *IsUsed = B.CreateICmpUGT(
          globalSize(Dim, enqueuedSize(Dim), /*NeverShort=*/true),
          B.getInt32(1));
      Count = B.CreateSelect(IsUsed, B.getInt32(Dim + 1), Count);
    }
    return Count;
  }

  Value *localId(unsigned Dim) override { return read(ThreadId[Dim]); }
  Value *groupId(unsigned Dim) override { return read(BlockId[Dim]); }
  Value *enqueuedSize(unsigned Dim) override { return read(BlockSize[Dim]); }
  Value *globalOffset(unsigned) override { return B.getInt64(0); }
  Value *localSize(unsigned, Value *Enqueued) override { return Enqueued; }
  Value *globalSize(unsigned Dim, Value *Enqueued, bool) override {
    return B.CreateNUWMul(groupCount(Dim, Enqueued, true), Enqueued);
  }
  Value *groupCount(unsigned Dim, Value *, bool) override {
    return read(BlockCount[Dim]);
  }

  Value *sizeKey(const GroupShape &Known, bool) override {
    if (Known.Size[0])
      return B.getInt32(keyOf(Known.Size));
    Value *Key = B.CreateShl(enqueuedSize(1), 16);
    Key = B.CreateOr(enqueuedSize(0), Key);
    return B.CreateSelect(B.CreateICmpEQ(enqueuedSize(2), B.getInt32(1)), Key,
                          B.getInt32(0));
  }

  bool isLocalId(const Value &V, unsigned Dim) const override {
    return reads(V, ThreadId[Dim]);
  }

  std::optional<uint64_t> evaluate(const Value &V,
                                   Extents Size) const override {
    for (auto [Register, Extent] : zip_equal(BlockSize, Size))
      if (reads(V, Register))
        return Extent;
    return std::nullopt;
  }

protected:
  static bool reads(const Value &V, Intrinsic::ID Register) {
    auto *Call = dyn_cast<CallBase>(&V);
    return Call && Call->getIntrinsicID() == Register;
  }

  Value *read(Intrinsic::ID Register) {
    return B.CreateIntrinsic(B.getInt32Ty(), Register, {});
  }

  IRBuilderBase &B;
};

/// The driver may split a grid that is too large for one CUDA launch.
class OpenCLDispatch : public NVPTXDispatch {
public:
  using NVPTXDispatch::NVPTXDispatch;

  Value *dimensions() override { return read(DimensionCount); }
  Value *groupId(unsigned Dim) override {
    return B.CreateNUWAdd(read(FirstGroup[Dim]), read(BlockId[Dim]));
  }
  Value *groupCount(unsigned Dim, Value *, bool) override {
    return read(GroupCount[Dim]);
  }
  Value *globalOffset(unsigned Dim) override {
    Value *Before = B.CreateMul(read(FirstGroup[Dim]), enqueuedSize(Dim));
    return B.CreateZExt(B.CreateSub(read(FirstItem[Dim]), Before),
                        B.getInt64Ty());
  }
};

class NVPTXPlatform : public Platform {
public:
  explicit NVPTXPlatform(bool IsUnderOpenCL)
      : Platform({NVPTXAS::ADDRESS_SPACE_GENERIC, NVPTXAS::ADDRESS_SPACE_GLOBAL,
                  NVPTXAS::ADDRESS_SPACE_SHARED, NVPTXAS::ADDRESS_SPACE_LOCAL},
                 NVPTXAS::ADDRESS_SPACE_CONST, CallingConv::PTX_Kernel),
        IsUnderOpenCL(IsUnderOpenCL) {}

  bool runsInLockStep() const override { return false; }

  bool isSameAcrossGroup(Intrinsic::ID Id) const override {
    return is_contained(BlockSize, Id) || is_contained(BlockId, Id) ||
           is_contained(BlockCount, Id) || is_contained(FirstGroup, Id) ||
           is_contained(FirstItem, Id) || is_contained(GroupCount, Id) ||
           Id == DimensionCount;
  }

  std::optional<FencedSpaces>
  asGroupBarrier(const Instruction &I) const override {
    using namespace PatternMatch;
    if (!match(&I, m_Intrinsic<Intrinsic::nvvm_barrier_cta_sync_aligned_all>(
                       m_Zero())))
      return std::nullopt;
    return FencedSpaces{/*Local=*/true, /*Global=*/true};
  }

  bool boundLaunches(Function &Kernel,
                     std::array<unsigned, 3> Size) const override {
    auto [X, Y, Z] = Size;
    if (Kernel.hasFnAttribute("nvvm.reqntid") ||
        X * Y * Z > groupShapeOf(Kernel).MaxItems)
      return false;
    // PTX allows only one of the two.
    Kernel.removeFnAttr("nvvm.maxntid");
    Kernel.addFnAttr("nvvm.reqntid",
                     (Twine(X) + "," + Twine(Y) + "," + Twine(Z)).str());
    return true;
  }

  std::unique_ptr<Dispatch> createDispatch(IRBuilderBase &B) override {
    if (IsUnderOpenCL)
      return std::make_unique<OpenCLDispatch>(B);
    return std::make_unique<NVPTXDispatch>(B);
  }

  std::unique_ptr<Memory> createMemory(IRBuilderBase &B, MemoryKind) override {
    return nvptx::createMemory(B);
  }

  Expected<std::unique_ptr<WaveEmitter>>
  createWave(IRBuilderBase &B, const Function &F) override {
    StringRef CPU = F.getFnAttribute("target-cpu").getValueAsString();
    if (CPU.empty())
      return createStringError(
          "it depends on the chip, and the function has no target-cpu; pass "
          "-march to clang or -mcpu to opt");
    unsigned Capability = nvptx::capabilityOf(F);
    if (Capability < 75)
      return createStringError("it needs sm_75 or later, not " + CPU);
    return nvptx::createWave(B, Capability);
  }

private:
  void applyLaunchBounds(const Function &Kernel,
                         GroupShape &Shape) const override {
    Shape.NeverShort = true;
    uint64_t Items = 1;
    for (StringRef Text :
         split(Kernel.getFnAttribute("nvvm.maxntid").getValueAsString(), ',')) {
      uint16_t Extent;
      if (!to_integer(Text.trim(), Extent) || !Extent)
        return;
      Items = std::min<uint64_t>(Items * Extent, GroupShape::Largest);
    }
    if (Kernel.hasFnAttribute("nvvm.maxntid"))
      Shape.MaxItems = Items;
  }

  bool IsUnderOpenCL;
};
} // namespace

unsigned nvptx::capabilityOf(const Function &F) {
  StringRef CPU = F.getFnAttribute("target-cpu").getValueAsString();
  unsigned Capability;
  return CPU.consume_front("sm_") && !CPU.consumeInteger(10, Capability)
             ? Capability
             : 0;
}

std::unique_ptr<Platform> nvptx::createPlatform(bool IsUnderOpenCL) {
  return std::make_unique<NVPTXPlatform>(IsUnderOpenCL);
}
