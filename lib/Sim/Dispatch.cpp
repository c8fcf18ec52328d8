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
using namespace wavelower::sim;

/// Given to each lane of a kernel whose stack the compiler could not bound.
constexpr uint64_t DynamicStackBytes = 64 << 10;
constexpr uint64_t MaxScratchBytes = 1 << 20;

static void put(std::vector<uint8_t> &Bytes, unsigned Offset, unsigned Size,
                uint64_t Value) {
  assert(uint64_t(Offset) + Size <= Bytes.size() && "the loader checks fields");
  std::memcpy(Bytes.data() + Offset, &Value, std::min(Size, 8u));
}

using Cause = LaunchError::Cause;

static Error refuse(Cause Why, const Twine &Text) {
  return make_error<LaunchError>(Why, Text);
}

Dispatch::Dispatch(const CodeObject &Object, const Kernel &K,
                   const Decoder &Code, const Grid &L, LaunchState &Shared)
    : K(K), For(Code.target()), Entry(Object.Address + K.Entry), L(L),
      Shared(Shared), PacksIds(Code.hasFeature("packed-tid")),
      HasGroupIdsInTtmps(Code.hasFeature("architected-sgprs")),
      MaxLdsBytes((Code.hasFeature("gfx950-insts") ? 160 : 64) << 10),
      // The compiler widens loads of the last arguments.
      Arguments(alignTo(K.ArgumentBytes, 64) + 64), Packet(64), HsaQueue(256),
      LdsBytes(K.Descriptor.group_segment_fixed_size),
      ScratchBytes(K.Descriptor.private_segment_fixed_size +
                   (K.DynamicStack ? DynamicStackBytes : 0)) {}

Dispatch::~Dispatch() {
  for (uint64_t Address : {ArgumentsAddress, PacketAddress, QueueAddress})
    if (Address)
      Shared.Memory.unmap(Address);
}

Error Dispatch::mapSegments() {
  for (auto [Name, Bytes, Address] :
       {std::tuple{"the kernel arguments", &Arguments, &ArgumentsAddress},
        {"the dispatch packet", &Packet, &PacketAddress},
        {"the queue", &HsaQueue, &QueueAddress}})
    if (Error E = Shared.Memory.map(Name, *Bytes).moveInto(*Address))
      return refuse(Cause::Resources, toString(std::move(E)));
  return Error::success();
}

Error Dispatch::checkSizes() const {
  if (L.Dimensions < 1 || L.Dimensions > 3 || is_contained(L.GlobalSize, 0u))
    return refuse(Cause::GridSize,
                  "a grid has one to three dimensions, none of them empty");
  if (is_contained(L.LocalSize, 0u))
    return refuse(Cause::GroupSize, "a group cannot be empty");
  if (K.RequiredGroupSize && *K.RequiredGroupSize != L.LocalSize) {
    auto [X, Y, Z] = *K.RequiredGroupSize;
    return refuse(Cause::GroupSize, "the kernel requires a group size of " +
                                        Twine(X) + "," + Twine(Y) + "," +
                                        Twine(Z));
  }
  uint64_t Items = 1, Groups = 1;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Items = SaturatingMultiply<uint64_t>(Items, L.LocalSize[Axis]);
    Groups = SaturatingMultiply<uint64_t>(Groups, L.groupCount(Axis));
    if (K.UniformGroups && L.GlobalSize[Axis] % L.LocalSize[Axis])
      return refuse(Cause::GroupSize,
                    "the kernel is compiled for uniform groups, so "
                    "the group size must divide the grid's");
    if (HasGroupIdsInTtmps && Axis > 0 && L.groupCount(Axis) > 0x10000)
      return refuse(Cause::GridSize,
                    "the chip allows at most 65536 groups along Y and Z");
  }
  if (Items > K.MaxGroupSize)
    return refuse(Cause::GroupSize, "the kernel allows at most " +
                                        Twine(K.MaxGroupSize) +
                                        " work-items in a group");
  if (Groups == UINT64_MAX)
    return refuse(Cause::GridSize, "the grid has too many groups");
  if (ScratchBytes > MaxScratchBytes)
    return refuse(Cause::Resources, "the kernel needs too much private memory");
  return Error::success();
}

/// The error says what the argument should have been.
Error Dispatch::writeArgument(const Parameter &P, const Argument &Given) {
  bool IsLocal = P.Kind == "dynamic_shared_pointer";
  bool IsValue = P.Kind == "by_value";
  const auto *Local = std::get_if<LocalArgument>(&Given);
  const auto *Buffer = std::get_if<BufferArgument>(&Given);
  const auto *Value = std::get_if<ValueArgument>(&Given);
  if (Local && IsLocal) {
    LdsBytes = alignTo(LdsBytes, P.PointeeAlignment);
    put(Arguments, P.Offset, P.Size, LdsBytes);
    LdsBytes += Local->Bytes;
  } else if (Buffer && !IsLocal && !IsValue) {
    put(Arguments, P.Offset, P.Size, Buffer->Address);
  } else if (Value && !IsLocal && Value->size() == P.Size) {
    copy(*Value, Arguments.begin() + P.Offset);
  } else if (IsValue) {
    return createStringError("a value of %u bytes", P.Size);
  } else {
    return createStringError(IsLocal ? "local memory" : "a buffer");
  }
  return Error::success();
}

Error Dispatch::writeExplicitArguments(ArrayRef<Argument> Given) {
  auto Explicit = make_filter_range(K.Parameters, [](const Parameter &P) {
    return !StringRef(P.Kind).starts_with("hidden_");
  });
  if (size_t Count = range_size(Explicit); Count != Given.size())
    return refuse(Cause::Arguments,
                  "the kernel takes " + Twine(Count) +
                      (Count == 1 ? " argument" : " arguments") + ", not " +
                      Twine(Given.size()));
  for (auto [Index, P, One] : enumerate(Explicit, Given))
    if (Error E = writeArgument(P, One))
      return refuse(Cause::Arguments, "argument " + Twine(Index) + " must be " +
                                          toString(std::move(E)));
  return Error::success();
}

/// The others, such as the buffer for host calls, stay null.
void Dispatch::writeHiddenArguments(uint64_t PrintfBuffer) {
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
    Offer("printf_buffer", PrintfBuffer);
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

Error Dispatch::prepare(ArrayRef<Argument> Given, uint64_t PrintfBuffer) {
  if (Error E = checkSizes())
    return E;
  if (Error E = writeExplicitArguments(Given))
    return E;
  if (LdsBytes > MaxLdsBytes)
    return refuse(Cause::Resources,
                  "the launch needs " + Twine(LdsBytes) +
                      " bytes of local memory; the chip has " +
                      Twine(MaxLdsBytes));
  if (Error E = mapSegments())
    return E;
  writeHiddenArguments(PrintfBuffer);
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
  W.PC = Entry + (Preloaded ? 256 : 0);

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
  assert(ArgumentsAddress && "the launch is not prepared");
  assert(Number < groupCount() && "no such group");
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
    Wave &W = G->Waves.emplace_back(Shared, *G, Index, For, ScratchBytes, Junk);
    setScalarRegisters(W, Waves);
    setWorkItemIds(W, Size);
  }
  return G;
}
