//===- SPIRV.h - A SPIR-V module's specialisation constants ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_OPENCL_DEVICE_SPIRV_H
#define WAVELOWER_LIB_OPENCL_DEVICE_SPIRV_H

#include "llvm/ADT/StringRef.h"
#include <map>
#include <optional>

namespace wavelower::opencl::device {

/// Where a constant's value stands in the module.
struct SpecializationConstant {
  /// A truth value has one byte, and is in its instruction's opcode.
  size_t Offset, Bytes;
  bool IsTruthValue;

  void set(std::string &Module, const void *Value) const;
};

using SpecializationConstants = std::multimap<uint32_t, SpecializationConstant>;

/// By their ids. Nothing if \p Module is not a run of SPIR-V instructions.
std::optional<SpecializationConstants>
findSpecializationConstants(llvm::StringRef Module);

} // namespace wavelower::opencl::device

#endif
