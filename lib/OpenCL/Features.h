//===- Features.h - What WaveLower adds to a device -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_OPENCL_FEATURES_H
#define WAVELOWER_LIB_OPENCL_FEATURES_H

#include "OpenCL/API.h"
#include "OpenCL/Job.h"

namespace wavelower::opencl {

/// The extensions, and the features of OpenCL C 3.0, that WaveLower implements.
llvm::ArrayRef<llvm::StringLiteral> loweredFeatures();

/// Whether \p Name is a feature of OpenCL C, and not an extension.
inline bool isLanguageFeature(llvm::StringRef Name) {
  return Name.starts_with("__");
}

/// With the first version that an extension or a feature has.
cl_name_version withVersion(llvm::StringRef Name);

/// Answers the device queries about \p Features, pipes, atomics, sub-groups and
/// generic pointers. Gives nothing for other queries.
std::optional<cl_int>
answerFeatureQuery(llvm::ArrayRef<cl_name_version> Features,
                   size_t MaxSubGroups, cl_device_info Name, Answer Out);

/// What a kernel's sub-groups depend on.
struct SubGroupLimits {
  size_t WaveSize, MaxGroupSize;
  GroupSize RequiredSize;
};

/// The rest of the arguments are those of clGetKernelSubGroupInfo.
cl_int answerSubGroupQuery(const SubGroupLimits &Limits,
                           cl_kernel_sub_group_info Name, size_t InputSize,
                           const void *Input, size_t Room, void *Value,
                           size_t *Size);

struct PipeShape {
  static constexpr cl_uint MaxPacketBytes = 1 << 16;
  static constexpr cl_mem_flags Flags =
      CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS;

  cl_uint PacketBytes, Capacity;
  bool WasGivenProperties;

  /// Checks the arguments of clCreatePipe.
  cl_int check(cl_mem_flags Given, const cl_pipe_properties *Properties) const;
  cl_int answerQuery(cl_pipe_info Name, Answer Out) const;
};

} // namespace wavelower::opencl

#endif
