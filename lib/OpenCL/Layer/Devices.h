//===- Devices.h - What the layer knows of a vendor's device --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_OPENCL_LAYER_DEVICES_H
#define WAVELOWER_LIB_OPENCL_LAYER_DEVICES_H

#include "OpenCL/Job.h"
#include "OpenCL/Layer/Layer.h"
#include "llvm/Support/Error.h"

namespace wavelower::opencl::layer {

constexpr size_t WarpSize = 32;

struct Device {
  std::string Name;
  /// With no chip, if we cannot build for it.
  Target For;
  size_t MaxGroupSize = 0;
  /// Whether we report features that only our builds have.
  bool IsExtended = false;
  /// If so, those and the vendor's own.
  std::vector<cl_name_version> Features;
};

/// The result lasts as long as the process.
const Device &describe(cl_device_id Handle);

/// One of \p Handles, if we can build for them and they are all alike.
llvm::Expected<const Device &>
commonDevice(llvm::ArrayRef<cl_device_id> Handles);

} // namespace wavelower::opencl::layer

#endif
