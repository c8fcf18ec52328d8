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

namespace {
/// What all code object versions have in common.
class AMDGPUDispatch : public Dispatch {
public:
  explicit AMDGPUDispatch(IRBuilderBase &B) : B(B) {}

  Value *localId(unsigned Dim) override {
    constexpr Intrinsic::ID Ids[] = {Intrinsic::amdgcn_workitem_id_x,
                                     Intrinsic::amdgcn_workitem_id_y,
                                     Intrinsic::amdgcn_workitem_id_z};
    return B.CreateIntrinsic(B.getInt32Ty(), Ids[Dim], {});
  }

  Value *groupId(unsigned Dim) override {
    constexpr Intrinsic::ID Ids[] = {Intrinsic::amdgcn_workgroup_id_x,
                                     Intrinsic::amdgcn_workgroup_id_y,
                                     Intrinsic::amdgcn_workgroup_id_z};
    return B.CreateIntrinsic(B.getInt32Ty(), Ids[Dim], {});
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
};
} // namespace

std::unique_ptr<Dispatch> amdgpu::createDispatch(IRBuilderBase &B,
                                                 const Module &M) {
  if (codeObjectVersionOf(M) < 500)
    return std::make_unique<PacketDispatch>(B);
  return std::make_unique<ImplicitArgumentDispatch>(B);
}
