//===- AddressSpaces.h - From SPIR's pointers to AMDGPU's -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SPIRV_ADDRESSSPACES_H
#define WAVELOWER_LIB_SPIRV_ADDRESSSPACES_H

#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace wavelower {

/// Gives every pointer in \p M, which has AMDGPU's data layout already, an
/// AMDGPU address space, and passes by-value arguments as AMDGPU does. The
/// module is valid even if an address space has no counterpart.
llvm::Error convertAddressSpaces(llvm::Module &M);

} // namespace wavelower

#endif
