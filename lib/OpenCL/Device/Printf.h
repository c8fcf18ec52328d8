//===- Printf.h - The text of a kernel's calls of printf ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_OPENCL_DEVICE_PRINTF_H
#define WAVELOWER_LIB_OPENCL_DEVICE_PRINTF_H

#include "llvm/ADT/ArrayRef.h"
#include <string>

namespace wavelower::opencl::device {

/// An empty buffer, as ROCm's device libraries expect it.
std::vector<uint8_t> createPrintfBuffer(uint32_t Bytes);

/// \p Formats are those of the code object.
std::string formatPrintfBuffer(llvm::ArrayRef<uint8_t> Buffer,
                               llvm::ArrayRef<std::string> Formats);

} // namespace wavelower::opencl::device

#endif
