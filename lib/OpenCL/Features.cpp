//===- Features.cpp - What WaveLower adds to a device ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Features.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavelower;
using namespace wavelower::opencl;

constexpr StringLiteral Lowered[] = {
    "cl_khr_global_int32_base_atomics",
    "cl_khr_global_int32_extended_atomics",
    "cl_khr_local_int32_base_atomics",
    "cl_khr_local_int32_extended_atomics",
    "cl_khr_int64_base_atomics",
    "cl_khr_int64_extended_atomics",
    "cl_khr_subgroups",
    "cl_khr_subgroup_extended_types",
    "cl_khr_subgroup_non_uniform_vote",
    "cl_khr_subgroup_ballot",
    "cl_khr_subgroup_non_uniform_arithmetic",
    "cl_khr_subgroup_shuffle",
    "cl_khr_subgroup_shuffle_relative",
    "cl_khr_subgroup_clustered_reduce",
    "cl_khr_subgroup_rotate",
    "cl_khr_work_group_uniform_arithmetic",
    "cl_ext_float_atomics",
    "__opencl_c_atomic_order_acq_rel",
    "__opencl_c_atomic_order_seq_cst",
    "__opencl_c_atomic_scope_device",
    "__opencl_c_atomic_scope_all_devices",
    "__opencl_c_generic_address_space",
    "__opencl_c_pipes",
    "__opencl_c_subgroups",
    "__opencl_c_work_group_collective_functions"};

ArrayRef<StringLiteral> opencl::loweredFeatures() { return Lowered; }

cl_name_version opencl::withVersion(StringRef Name) {
  cl_name_version Result = {
      cl_version(CL_MAKE_VERSION(isLanguageFeature(Name) ? 3 : 1, 0, 0)), {}};
  copy(Name.take_front(sizeof Result.name - 1), Result.name);
  return Result;
}

static SmallVector<cl_name_version, 0>
select(ArrayRef<cl_name_version> Features, bool OfLanguage) {
  return filter_to_vector<0>(Features, [&](const cl_name_version &Feature) {
    return isLanguageFeature(Feature.name) == OfLanguage;
  });
}

std::optional<cl_int>
opencl::answerFeatureQuery(ArrayRef<cl_name_version> Features,
                           size_t MaxSubGroups, cl_device_info Name,
                           Answer Out) {
  // Debian's headers are older than cl_ext_float_atomics.
  enum : cl_device_info { FloatAtomics = 0x4231, DoubleAtomics, HalfAtomics };
  constexpr cl_bitfield AddMinMax = 0x60006, LoadStore = 0x10001;
  constexpr cl_device_atomic_capabilities Atomics =
      CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_ORDER_ACQ_REL |
      CL_DEVICE_ATOMIC_ORDER_SEQ_CST | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP |
      CL_DEVICE_ATOMIC_SCOPE_DEVICE | CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES;
  switch (Name) {
  case CL_DEVICE_EXTENSIONS: {
    Strings Names;
    for (const cl_name_version &Extension : select(Features, false))
      Names.emplace_back(Extension.name);
    return Out.text(join(Names, " "));
  }
  case CL_DEVICE_EXTENSIONS_WITH_VERSION:
  case CL_DEVICE_OPENCL_C_FEATURES:
    return Out.array<cl_name_version>(
        select(Features, Name == CL_DEVICE_OPENCL_C_FEATURES));
  case FloatAtomics:
  case DoubleAtomics:
    return Out.value<cl_bitfield>(AddMinMax);
  case HalfAtomics:
    return Out.value<cl_bitfield>(
        any_of(Features,
               [](auto &F) { return F.name == StringRef("cl_khr_fp16"); })
            ? AddMinMax | LoadStore
            : 0);
  case CL_DEVICE_PIPE_SUPPORT:
  case CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT:
  case CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT:
  case CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS:
    return Out.value<cl_bool>(CL_TRUE);
  case CL_DEVICE_MAX_PIPE_ARGS:
  case CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS:
    return Out.value<cl_uint>(16);
  case CL_DEVICE_PIPE_MAX_PACKET_SIZE:
    return Out.value<cl_uint>(PipeShape::MaxPacketBytes);
  case CL_DEVICE_MAX_NUM_SUB_GROUPS:
    return Out.value<cl_uint>(MaxSubGroups);
  case CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES:
    return Out.value<cl_device_atomic_capabilities>(Atomics);
  case CL_DEVICE_ATOMIC_FENCE_CAPABILITIES:
    return Out.value<cl_device_atomic_capabilities>(
        Atomics | CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM);
  default:
    return std::nullopt;
  }
}

/// A group with \p Count sub-groups, or zeros if the kernel can have none.
static std::array<size_t, 3> sizeForCount(const SubGroupLimits &Limits,
                                          size_t Count) {
  auto [X, Y, Z] = Limits.RequiredSize;
  if (X && divideCeil(X * Y * Z, Limits.WaveSize) == Count)
    return {X, Y, Z};
  if (!X && Count && Count <= Limits.MaxGroupSize / Limits.WaveSize)
    return {Count * Limits.WaveSize, 1, 1};
  return {};
}

static bool holdsDimensions(size_t Bytes) {
  return Bytes && Bytes % sizeof(size_t) == 0 && Bytes <= 3 * sizeof(size_t);
}

cl_int opencl::answerSubGroupQuery(const SubGroupLimits &Limits,
                                   cl_kernel_sub_group_info Name,
                                   size_t InputSize, const void *Input,
                                   size_t Room, void *Value, size_t *Size) {
  Answer Out(Room, Value, Size);
  const auto *Given = static_cast<const size_t *>(Input);
  switch (Name) {
  case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
  case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE: {
    if (!Given || !holdsDimensions(InputSize))
      return CL_INVALID_VALUE;
    size_t Items = 1;
    for (size_t Extent : ArrayRef(Given, InputSize / sizeof(size_t)))
      Items = SaturatingMultiply(Items, Extent);
    return Out.value<size_t>(Name == CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE
                                 ? divideCeil(Items, Limits.WaveSize)
                                 : std::min(Items, Limits.WaveSize));
  }
  case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT: {
    if (!Given || InputSize != sizeof(size_t) ||
        (Value && !holdsDimensions(Room)))
      return CL_INVALID_VALUE;
    std::array<size_t, 3> Group = sizeForCount(Limits, *Given);
    return Out.array(
        ArrayRef(Group).take_front(Value ? Room / sizeof(size_t) : 3));
  }
  case CL_KERNEL_MAX_NUM_SUB_GROUPS:
    return Out.value<size_t>(divideCeil(Limits.MaxGroupSize, Limits.WaveSize));
  case CL_KERNEL_COMPILE_NUM_SUB_GROUPS:
    return Out.value<size_t>(0);
  default:
    return CL_INVALID_VALUE;
  }
}

cl_int PipeShape::check(cl_mem_flags Given,
                        const cl_pipe_properties *Properties) const {
  if (Given & ~Flags || (Properties && *Properties))
    return CL_INVALID_VALUE;
  if (!PacketBytes || !Capacity || PacketBytes > MaxPacketBytes)
    return CL_INVALID_PIPE_SIZE;
  return CL_SUCCESS;
}

cl_int PipeShape::answerQuery(cl_pipe_info Name, Answer Out) const {
  switch (Name) {
  case CL_PIPE_PACKET_SIZE:
    return Out.value<cl_uint>(PacketBytes);
  case CL_PIPE_MAX_PACKETS:
    return Out.value<cl_uint>(Capacity);
  case CL_PIPE_PROPERTIES:
    return WasGivenProperties ? Out.value<cl_pipe_properties>(0)
                              : Out.bytes("");
  default:
    return CL_INVALID_VALUE;
  }
}
