//===- AMDGPUDispatch.cpp - The HSA dispatch data -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/AMDGPU/AMDGPU.h"
#include "Target/AMDGPU/AMDGPUABI.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace wavelower;

using Registers = std::array<Intrinsic::ID, 3>;
constexpr Registers LocalIds = {Intrinsic::amdgcn_workitem_id_x,
                                Intrinsic::amdgcn_workitem_id_y,
                                Intrinsic::amdgcn_workitem_id_z},
                    GroupIds = {Intrinsic::amdgcn_workgroup_id_x,
                                Intrinsic::amdgcn_workgroup_id_y,
                                Intrinsic::amdgcn_workgroup_id_z};

static bool isCallOf(const Value &V, Intrinsic::ID Id) {
  auto *Call = dyn_cast<CallBase>(&V);
  return Call && Call->getIntrinsicID() == Id;
}

namespace {
/// What all code object versions have in common.
class AMDGPUDispatch : public Dispatch {
public:
  explicit AMDGPUDispatch(IRBuilderBase &B) : B(B) {}

  Value *localId(unsigned Dim) override {
    return B.CreateIntrinsic(B.getInt32Ty(), LocalIds[Dim], {});
  }

  Value *groupId(unsigned Dim) override {
    return B.CreateIntrinsic(B.getInt32Ty(), GroupIds[Dim], {});
  }

  bool isLocalId(const Value &V, unsigned Dim) const override {
    return isCallOf(V, LocalIds[Dim]);
  }

protected:
  /// An array of three integers, one for each dimension.
  struct Field {
    Intrinsic::ID Segment;
    unsigned Offset;
    unsigned Bytes;
  };

  Value *read(Field F, unsigned Dim = 0) {
    // The scalar unit loads whole dwords only.
    unsigned Offset = F.Offset + Dim * F.Bytes, Loaded = std::max(F.Bytes, 4U);
    auto *Base = cast<CallInst>(B.CreateIntrinsic(
        B.getPtrTy(AMDGPUAS::CONSTANT_ADDRESS), F.Segment, {}));
    // Lets the load leave a loop. Both segments are at least this large.
    Base->addDereferenceableRetAttr(F.Offset + 3 * F.Bytes > 56 ? 80 : 56);
    LoadInst *Load = B.CreateAlignedLoad(
        B.getIntNTy(8 * Loaded),
        B.CreateConstInBoundsGEP1_64(B.getInt8Ty(), Base, alignDown(Offset, 4)),
        Align(4));
    Load->setMetadata(LLVMContext::MD_invariant_load,
                      MDNode::get(B.getContext(), {}));
    if (F.Bytes == Loaded)
      return Load;
    return Offset % 4 ? B.CreateLShr(Load, 16) : B.CreateAnd(Load, 0xFFFF);
  }

  /// The sizes are three shorts. The one after them is 0 if no row is short.
  Value *readSizeZAndNext(Field Sizes) {
    return read({Sizes.Segment, Sizes.Offset + 4, 4});
  }

  Value *keyFrom(Field Sizes, const GroupShape &Known) {
    Value *Stated = B.getInt32(keyOf(Known.Size));
    if (Known.Size[0] && Known.NeverShort)
      return Stated;
    Value *Key =
        Known.Size[0] ? Stated : read({Sizes.Segment, Sizes.Offset, 4});
    Value *Rest = readSizeZAndNext(Sizes);
    return B.CreateSelect(
        B.CreateICmpEQ(Rest, B.getInt32(std::max(Known.Size[2], 1U))), Key,
        B.getInt32(0));
  }

  static std::optional<uint8_t> byteOf(Field F, Extents Contents,
                                       const Value &Base, int64_t Offset) {
    uint64_t Place = Offset - F.Offset;
    if (!isCallOf(Base, F.Segment) || Place >= 3 * F.Bytes)
      return std::nullopt;
    return Contents[Place / F.Bytes] >> (8 * (Place % F.Bytes));
  }

  IRBuilderBase &B;
};

/// Code object version 4 has the sizes in the AQL packet.
class PacketDispatch : public AMDGPUDispatch {
  static constexpr Field Setup{Intrinsic::amdgcn_dispatch_ptr, 2, 2},
      GroupSize{Intrinsic::amdgcn_dispatch_ptr, 4, 2},
      GridSize{Intrinsic::amdgcn_dispatch_ptr, 12, 4},
      Offset{Intrinsic::amdgcn_implicitarg_ptr, 0, 8};

public:
  using AMDGPUDispatch::AMDGPUDispatch;

  Value *dimensions() override { return B.CreateAnd(read(Setup), 3); }
  Value *enqueuedSize(unsigned Dim) override { return read(GroupSize, Dim); }
  Value *globalOffset(unsigned Dim) override { return read(Offset, Dim); }

  Value *localSize(unsigned Dim, Value *Enqueued) override {
    Value *Before = B.CreateNUWMul(groupId(Dim), Enqueued);
    return B.CreateBinaryIntrinsic(
        Intrinsic::umin, B.CreateSub(read(GridSize, Dim), Before), Enqueued);
  }

  Value *globalSize(unsigned Dim, Value *, bool) override {
    return read(GridSize, Dim);
  }

  Value *groupCount(unsigned Dim, Value *Enqueued, bool NeverShort) override {
    Value *Grid = read(GridSize, Dim);
    if (NeverShort)
      return B.CreateUDiv(Grid, Enqueued);
    Value *LastGroup = B.CreateUDiv(B.CreateSub(Grid, B.getInt32(1)), Enqueued);
    return B.CreateAdd(LastGroup, B.getInt32(1));
  }

  bool seesShortGroups() const override { return false; }

  Value *sizeKey(const GroupShape &Known, bool) override {
    assert(Known.NeverShort && "it would take a division");
    return keyFrom(GroupSize, Known);
  }

  std::optional<uint64_t> evaluate(const Value &, Extents) const override {
    return std::nullopt;
  }

  std::optional<uint8_t> evaluateByte(const Value &Base, int64_t Offset,
                                      Extents Size) const override {
    return byteOf(GroupSize, Size, Base, Offset);
  }
};

/// Later versions have everything in the implicit kernel arguments.
class ImplicitArgumentDispatch : public AMDGPUDispatch {
  static constexpr Intrinsic::ID Arguments = Intrinsic::amdgcn_implicitarg_ptr;
  static constexpr Field FullGroups{Arguments, 0, 4},
      GroupSize{Arguments, 12, 2}, Remainder{Arguments, 18, 2},
      Offset{Arguments, 40, 8}, Dimensions{Arguments, 64, 2};

public:
  using AMDGPUDispatch::AMDGPUDispatch;

  Value *dimensions() override { return read(Dimensions); }
  Value *enqueuedSize(unsigned Dim) override { return read(GroupSize, Dim); }
  Value *sizeZOfFullGroups() override { return readSizeZAndNext(GroupSize); }
  Value *globalOffset(unsigned Dim) override { return read(Offset, Dim); }

  Value *localSize(unsigned Dim, Value *Enqueued) override {
    Value *Id = groupId(Dim);
    Value *IsFull = B.CreateICmpULT(Id, read(FullGroups, Dim));
    return B.CreateSelect(IsFull, Enqueued, read(Remainder, Dim));
  }

  Value *globalSize(unsigned Dim, Value *Enqueued, bool NeverShort) override {
    Value *InFullGroups = B.CreateNUWMul(read(FullGroups, Dim), Enqueued);
    return NeverShort ? InFullGroups
                      : B.CreateNUWAdd(InFullGroups, read(Remainder, Dim));
  }

  Value *groupCount(unsigned Dim, Value *, bool NeverShort) override {
    Value *Full = read(FullGroups, Dim);
    if (NeverShort)
      return Full;
    return B.CreateNUWAdd(Full, B.CreateBinaryIntrinsic(Intrinsic::umin,
                                                        read(Remainder, Dim),
                                                        B.getInt32(1)));
  }

  /// The remainders follow the sizes.
  Value *sizeKey(const GroupShape &Known, bool HasRows) override {
    Value *Key = keyFrom(GroupSize, Known);
    if (Known.NeverShort || !HasRows)
      return Key;
    return B.CreateSelect(
        B.CreateIsNull(read({Arguments, Remainder.Offset + 2, 4})), Key,
        B.getInt32(0));
  }

  /// Every group is one of the full ones.
  std::optional<uint64_t> evaluate(const Value &V, Extents) const override {
    auto *Compare = dyn_cast<ICmpInst>(&V);
    if (!Compare)
      return std::nullopt;
    for (unsigned Side : {0, 1}) {
      const auto *Id = find_if(GroupIds, [&](Intrinsic::ID Id) {
        return isCallOf(*Compare->getOperand(Side), Id);
      });
      auto *Count = dyn_cast<LoadInst>(Compare->getOperand(1 - Side));
      if (Id == GroupIds.end() || !Count)
        continue;
      APInt Offset(64, 0);
      const Value *Base = Count->getPointerOperand();
      if (Base->getType()->getPointerAddressSpace() !=
          AMDGPUAS::CONSTANT_ADDRESS)
        continue;
      Base = Base->stripAndAccumulateInBoundsConstantOffsets(
          Count->getDataLayout(), Offset);
      if (isCallOf(*Base, Arguments) && !Compare->isSigned() &&
          Offset ==
              FullGroups.Offset + FullGroups.Bytes * (Id - GroupIds.begin()))
        return ICmpInst::compare(APInt(1, Side), APInt(1, 1 - Side),
                                 Compare->getPredicate());
    }
    return std::nullopt;
  }

  std::optional<uint8_t> evaluateByte(const Value &Base, int64_t At,
                                      Extents Size) const override {
    if (std::optional<uint8_t> Byte = byteOf(GroupSize, Size, Base, At))
      return Byte;
    return byteOf(Remainder, {0, 0, 0}, Base, At);
  }
};
} // namespace

std::unique_ptr<Dispatch> amdgpu::createDispatch(IRBuilderBase &B,
                                                 const Module &M) {
  if (codeObjectVersionOf(M) < 500)
    return std::make_unique<PacketDispatch>(B);
  return std::make_unique<ImplicitArgumentDispatch>(B);
}
