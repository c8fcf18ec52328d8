//===- Devices.cpp - What the layer knows of a vendor's device ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Layer/Devices.h"
#include "OpenCL/Features.h"
#include "OpenCL/Settings.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace llvm;
using namespace wavelower::opencl;
using namespace wavelower::opencl::layer;

/// Other runtimes for the same chips load other kinds of binary.
static std::string chipOf(cl_device_id Handle, StringRef Name) {
  constexpr cl_uint AMD = 0x1002, OldestCapability = 75;
  auto Number = [&](cl_device_info Query) {
    return ask<cl_uint>(Next.clGetDeviceInfo, Handle, Query);
  };
  auto *Platform =
      ask<cl_platform_id>(Next.clGetDeviceInfo, Handle, CL_DEVICE_PLATFORM);
  std::string Runtime =
      askText(Next.clGetPlatformInfo, Platform, CL_PLATFORM_NAME);
  if (Runtime == "NVIDIA CUDA") {
    unsigned Capability = 10 * Number(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) +
                          Number(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
    return Capability < OldestCapability ? "" : "sm_" + utostr(Capability);
  }
  // ROCm names a device by its target ID.
  bool IsFromGFX9 = Name.starts_with("gfx9") || Name.starts_with("gfx1");
  return Number(CL_DEVICE_VENDOR_ID) == AMD && IsFromGFX9 ? Name.str() : "";
}

static void extend(Device &D, cl_device_id Handle) {
  D.IsExtended = true;
  append_range(D.Features,
               askArray<cl_name_version>(Next.clGetDeviceInfo, Handle,
                                         CL_DEVICE_EXTENSIONS_WITH_VERSION));
  for (StringRef Name : loweredFeatures())
    if (!is_contained(D.For.Features, Name)) {
      D.For.Features.emplace_back(Name);
      D.Features.push_back(withVersion(Name));
    }
}

static Device inspect(cl_device_id Handle) {
  auto Text = [&](cl_device_info Query) {
    return askText(Next.clGetDeviceInfo, Handle, Query);
  };
  Device D;
  D.Name = Text(CL_DEVICE_NAME);
  D.For.Chip = chipOf(Handle, D.Name);
  // As in "OpenCL 3.0 CUDA".
  if (std::string Version = Text(CL_DEVICE_VERSION); Version.size() >= 10)
    D.For.Version = 100 * (Version[7] - '0') + 10 * (Version[9] - '0');
  D.For.HasImages =
      ask<cl_bool>(Next.clGetDeviceInfo, Handle, CL_DEVICE_IMAGE_SUPPORT);
  D.For.MaxVariableBytes = ask<size_t>(Next.clGetDeviceInfo, Handle,
                                       CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE);
  D.MaxGroupSize =
      ask<size_t>(Next.clGetDeviceInfo, Handle, CL_DEVICE_MAX_WORK_GROUP_SIZE);

  std::string Extensions = Text(CL_DEVICE_EXTENSIONS);
  for (StringRef Name : split(Extensions, ' '))
    if (!Name.empty())
      D.For.Features.emplace_back(Name);
  D.Features = askArray<cl_name_version>(Next.clGetDeviceInfo, Handle,
                                         CL_DEVICE_OPENCL_C_FEATURES);
  for (const cl_name_version &Feature : D.Features)
    D.For.Features.emplace_back(Feature.name);
  if (D.For.isNVIDIA() && D.For.Version >= 300 && settings().AddsFeatures)
    extend(D, Handle);
  return D;
}

const Device &layer::describe(cl_device_id Handle) {
  static auto *Known = new std::map<cl_device_id, Device>;
  static std::mutex Lock;
  // Neither vendor has sub-devices, whose handles come and go.
  static const auto *Foreign = new Device{"a sub-device"};
  if (!Handle ||
      ask<cl_device_id>(Next.clGetDeviceInfo, Handle, CL_DEVICE_PARENT_DEVICE))
    return *Foreign;
  std::lock_guard Guard(Lock);
  auto [It, IsNew] = Known->try_emplace(Handle);
  if (IsNew)
    It->second = inspect(Handle);
  return It->second;
}

Expected<const Device &> layer::commonDevice(ArrayRef<cl_device_id> Handles) {
  if (Handles.empty())
    return createStringError("it has no device");
  const Device &First = describe(Handles.front());
  if (First.For.Chip.empty())
    return createStringError("it is for " + First.Name +
                             ", which WaveLower does not build for");
  for (cl_device_id Handle : Handles)
    if (Target::fields(describe(Handle).For) != Target::fields(First.For))
      return createStringError("it is for devices of several kinds");
  return First;
}

static cl_int getDeviceInfo(cl_device_id Handle, cl_device_info Name,
                            size_t Room, void *Value, size_t *Size) {
  if (const Device &D = describe(Handle); D.IsExtended)
    if (std::optional<cl_int> Status = answerFeatureQuery(
            D.Features, D.MaxGroupSize / WarpSize, Name, {Room, Value, Size}))
      return *Status;
  return Next.clGetDeviceInfo(Handle, Name, Room, Value, Size);
}

void layer::interceptDevices(cl_icd_dispatch &Table) {
  Table.clGetDeviceInfo = getDeviceInfo;
}
