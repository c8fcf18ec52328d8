//===- Dispatch.cpp - What the runtime and the hardware set up ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The layouts are those of "Initial Kernel Execution State" in LLVM's AMDGPU
// user guide and of HSA's kernel dispatch packet.

#include "Sim/Dispatch.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::amdhsa;
using namespace wavelower;
using namespace wavelower::sim;

/// Given to each lane of a kernel whose stack the compiler could not bound.
constexpr uint64_t DynamicStackBytes = 64 << 10;
constexpr uint64_t MaxScratchBytes = 1 << 20;

static void put(std::vector<uint8_t> &Bytes, unsigned Offset, unsigned Size,
                uint64_t Value) {
  std::memcpy(Bytes.data() + Offset, &Value, std::min(Size, 8u));
}

Dispatch::Dispatch(const CodeObject &Object, const Kernel &K,
                   const Decoder &Code, Launch &L, Device &Dev)
    : K(K), For(Code.target()), L(L), Dev(Dev),
      PacksIds(Code.hasFeature("packed-tid")),
      HasGroupIdsInTtmps(Code.hasFeature("architected-sgprs")),
      MaxLdsBytes((Code.hasFeature("gfx950-insts") ? 160 : 64) << 10),
      Image(Object.Image),
      // The compiler widens loads of the last arguments.
      Arguments(alignTo(K.ArgumentBytes, 64) + 64), Packet(64), Queue(256),
      LdsBytes(K.Descriptor.group_segment_fixed_size),
      ScratchBytes(K.Descriptor.private_segment_fixed_size +
                   (K.DynamicStack ? DynamicStackBytes : 0)) {
  Dev.Memory.map("the code object", Image, Object.WritableBegin);
  ArgumentsAddress = Dev.Memory.map("the kernel arguments", Arguments);
  PacketAddress = Dev.Memory.map("the dispatch packet", Packet);
  QueueAddress = Dev.Memory.map("the queue", Queue);
}

Error Dispatch::checkSizes() const {
  if (K.RequiredGroupSize && *K.RequiredGroupSize != L.LocalSize) {
    auto [X, Y, Z] = *K.RequiredGroupSize;
    return createStringError("the kernel requires --local %u,%u,%u", X, Y, Z);
  }
  uint64_t Items = 1, Groups = 1;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Items = SaturatingMultiply<uint64_t>(Items, L.LocalSize[Axis]);
    Groups = SaturatingMultiply<uint64_t>(Groups, L.groupCount(Axis));
    if (K.UniformGroups && L.GlobalSize[Axis] % L.LocalSize[Axis])
      return createStringError("the kernel is compiled for uniform groups, so "
                               "--local must divide --global");
    if (HasGroupIdsInTtmps && Axis > 0 && L.groupCount(Axis) > 0x10000)
      return createStringError(
          "the chip allows at most 65536 groups along Y and Z");
  }
  if (Items > K.MaxGroupSize)
    return createStringError(
        "the kernel allows at most %u work-items in a group", K.MaxGroupSize);
  if (Groups == UINT64_MAX)
    return createStringError("the grid has too many groups");
  if (ScratchBytes > MaxScratchBytes)
    return createStringError("the kernel needs too much private memory");
  if (L.Buffers.size() > GlobalMemory::MaxRegions)
    return createStringError("too many buffers");
  return Error::success();
}

Error Dispatch::writeArgument(const Parameter &P,
                              const KernelArgument &Argument) {
  using Kind = KernelArgument::Kind;
  bool IsLocal = P.Kind == "dynamic_shared_pointer";
  bool IsValue = P.Kind == "by_value";
  if (Argument.Is == Kind::Local && IsLocal) {
    LdsBytes = alignTo(LdsBytes, P.PointeeAlignment);
    put(Arguments, P.Offset, P.Size, LdsBytes);
    LdsBytes += Argument.LocalBytes;
  } else if (Argument.Is == Kind::Buffer && !IsLocal && !IsValue) {
    put(Arguments, P.Offset, P.Size, BufferAddresses[Argument.BufferIndex]);
  } else if (Argument.Is == Kind::Value && !IsLocal &&
             Argument.Value.size() == P.Size) {
    copy(Argument.Value, Arguments.begin() + P.Offset);
  } else if (IsValue) {
    return createStringError("a value of %u bytes", P.Size);
  } else {
    return createStringError(IsLocal ? "local:BYTES" : "a buffer");
  }
  return Error::success();
}

Error Dispatch::writeExplicitArguments() {
  auto Explicit = make_filter_range(K.Parameters, [](const Parameter &P) {
    return !StringRef(P.Kind).starts_with("hidden_");
  });
  if (size_t Count = range_size(Explicit); Count != L.Arguments.size())
    return createStringError("the kernel takes %zu argument%s, not %zu", Count,
                             Count == 1 ? "" : "s", L.Arguments.size());

  BufferAddresses.resize(L.Buffers.size());
  for (auto [Index, P, Argument] : enumerate(Explicit, L.Arguments)) {
    std::string Name = "argument " + utostr(Index);
    if (Argument.Is == KernelArgument::Kind::Buffer &&
        !BufferAddresses[Argument.BufferIndex])
      BufferAddresses[Argument.BufferIndex] =
          Dev.Memory.map(Name, L.Buffers[Argument.BufferIndex].Bytes, 0);
    if (Error E = writeArgument(P, Argument))
      return createStringError(Name + " must be " + toString(std::move(E)));
  }
  return Error::success();
}

/// The others, such as the buffers for printf and host calls, stay null.
void Dispatch::writeHiddenArguments() {
  for (const Parameter &P : K.Parameters) {
    auto Offer = [&](const Twine &Kind, uint64_t Value) {
      if (P.Kind == ("hidden_" + Kind).str())
        put(Arguments, P.Offset, P.Size, Value);
    };
    for (auto [Axis, Letter] : enumerate(StringRef("xyz"))) {
      Offer("global_offset_" + Twine(Letter), L.GlobalOffset[Axis]);
      Offer("block_count_" + Twine(Letter),
            L.GlobalSize[Axis] / L.LocalSize[Axis]);
      Offer("remainder_" + Twine(Letter),
            L.GlobalSize[Axis] % L.LocalSize[Axis]);
      Offer("group_size_" + Twine(Letter), L.LocalSize[Axis]);
    }
    Offer("grid_dims", L.Dimensions);
    Offer("dynamic_lds_size", LdsBytes - K.Descriptor.group_segment_fixed_size);
    Offer("queue_ptr", QueueAddress);
  }
}

void Dispatch::writePacket() {
  constexpr unsigned KernelDispatchType = 2;
  put(Packet, 0, 2, KernelDispatchType);
  put(Packet, 2, 2, L.Dimensions);
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    put(Packet, 4 + 2 * Axis, 2, L.LocalSize[Axis]);
    put(Packet, 12 + 4 * Axis, 4, L.GlobalSize[Axis]);
  }
  put(Packet, 24, 4, ScratchBytes);
  put(Packet, 28, 4, LdsBytes);
  put(Packet, 40, 8, ArgumentsAddress);
}

Error Dispatch::prepare() {
  if (Error E = checkSizes())
    return E;
  if (Error E = writeExplicitArguments())
    return E;
  if (LdsBytes > MaxLdsBytes)
    return createStringError("the launch needs " + Twine(LdsBytes) +
                             " bytes of local memory; the chip has " +
                             Twine(MaxLdsBytes));
  writeHiddenArguments();
  writePacket();
  return Error::success();
}

uint64_t Dispatch::groupCount() const {
  return uint64_t(L.groupCount(0)) * L.groupCount(1) * L.groupCount(2);
}

void Dispatch::setScalarRegisters(Wave &W, unsigned WavesInGroup) const {
  const kernel_descriptor_t &D = K.Descriptor;
  unsigned Next = 0;
  auto Push = [&](bool Enabled, unsigned Words, uint64_t Value) {
    for (unsigned I = 0; Enabled && I < Words && Next < sgpr::FlatScratch;
         ++I, Value >>= 32)
      W.Sgprs[Next++] = Value;
  };

  // Each wave has its own scratch, so every base and offset into it is zero.
  unsigned User = D.kernel_code_properties;
  Push(User & KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_BUFFER, 3, 0);
  Push(User & KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_BUFFER, 1,
       ScratchResourceBit);
  Push(User & KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_PTR, 2, PacketAddress);
  Push(User & KERNEL_CODE_PROPERTY_ENABLE_SGPR_QUEUE_PTR, 2, QueueAddress);
  Push(User & KERNEL_CODE_PROPERTY_ENABLE_SGPR_KERNARG_SEGMENT_PTR, 2,
       ArgumentsAddress);
  Push(User & KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_ID, 2, 0);
  Push(User & KERNEL_CODE_PROPERTY_ENABLE_SGPR_FLAT_SCRATCH_INIT, 2, 0);
  Push(User & KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_SIZE, 1,
       ScratchBytes);

  unsigned Preloaded =
      AMDHSA_BITS_GET(D.kernarg_preload, KERNARG_PRELOAD_SPEC_LENGTH);
  for (unsigned I = 0; I < Preloaded; ++I) {
    size_t At =
        4 *
        (AMDHSA_BITS_GET(D.kernarg_preload, KERNARG_PRELOAD_SPEC_OFFSET) + I);
    Push(true, 1,
         At < Arguments.size() ? support::endian::read32le(&Arguments[At]) : 0);
  }
  // Firmware that preloads skips the code that is there for firmware that does
  // not.
  W.PC = CodeObject::ImageAddress + K.Entry + (Preloaded ? 256 : 0);

  unsigned System = D.compute_pgm_rsrc2;
  auto [X, Y, Z] = W.Parent.Id;
  Next = AMDHSA_BITS_GET(System, COMPUTE_PGM_RSRC2_GFX6_GFX120_USER_SGPR_COUNT);
  Push(System & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_X, 1, X);
  Push(System & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_Y, 1, Y);
  Push(System & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_Z, 1, Z);
  Push(System & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_INFO, 1,
       uint32_t(W.Index == 0) << 31 | WavesInGroup);
  Push(System & COMPUTE_PGM_RSRC2_ENABLE_PRIVATE_SEGMENT, 1, 0);
  if (HasGroupIdsInTtmps) {
    W.Sgprs[sgpr::Ttmp + 7] = Y | Z << 16;
    W.Sgprs[sgpr::Ttmp + 8] = W.Index << 25;
    W.Sgprs[sgpr::Ttmp + 9] = X;
  }
  W.Mode =
      D.compute_pgm_rsrc1 >> COMPUTE_PGM_RSRC1_FLOAT_ROUND_MODE_32_SHIFT & 0xff;
}

void Dispatch::setWorkItemIds(Wave &W,
                              std::array<uint32_t, 3> GroupSize) const {
  auto [Width, Height, Depth] = GroupSize;
  unsigned LastAxis =
      AMDHSA_BITS_GET(K.Descriptor.compute_pgm_rsrc2,
                      COMPUTE_PGM_RSRC2_ENABLE_VGPR_WORKITEM_ID);
  unsigned First = W.Index * W.Lanes,
           Active = std::min(W.Lanes, Width * Height * Depth - First);
  uint64_t Exec = maskTrailingOnes<uint64_t>(Active);
  W.Sgprs[sgpr::Exec] = Lo_32(Exec);
  W.Sgprs[sgpr::Exec + 1] = Hi_32(Exec);
  for (unsigned Lane = 0; Lane < Active; ++Lane) {
    unsigned Item = First + Lane;
    uint32_t Id[] = {Item % Width, Item / Width % Height,
                     Item / Width / Height};
    W.vgpr(0)[Lane] = Id[0];
    for (unsigned Axis = 1; Axis <= std::min(LastAxis, 2u); ++Axis) {
      if (PacksIds)
        W.vgpr(0)[Lane] |= Id[Axis] << 10 * Axis;
      else
        W.vgpr(Axis)[Lane] = Id[Axis];
    }
  }
}

std::unique_ptr<Group> Dispatch::startGroup(uint64_t Number, bool CheckRaces,
                                            Random &Junk) const {
  std::array<uint32_t, 3> Id, Size;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Id[Axis] = Number % L.groupCount(Axis);
    Number /= L.groupCount(Axis);
    Size[Axis] = std::min(L.LocalSize[Axis],
                          L.GlobalSize[Axis] - Id[Axis] * L.LocalSize[Axis]);
  }
  auto G = std::make_unique<Group>(Id, LdsBytes, Junk);
  unsigned Waves = divideCeil(Size[0] * Size[1] * Size[2], For.WaveSize);
  G->Live = maskTrailingOnes<uint32_t>(Waves);
  G->ChecksRaces = CheckRaces && Waves > 1;
  if (G->ChecksRaces && LdsBytes)
    G->Lds.Races.emplace(Waves, LdsBytes);
  for (unsigned Index = 0; Index < Waves; ++Index) {
    Wave &W = G->Waves.emplace_back(Dev, *G, Index, For, ScratchBytes, Junk);
    setScalarRegisters(W, Waves);
    setWorkItemIds(W, Size);
  }
  return G;
}
