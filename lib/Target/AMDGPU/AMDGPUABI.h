//===- AMDGPUABI.h - What a module agrees with the runtime ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_TARGET_AMDGPU_AMDGPUABI_H
#define WAVELOWER_LIB_TARGET_AMDGPU_AMDGPUABI_H

#include <cstdint>

namespace llvm {
class Module;
} // namespace llvm

namespace wavelower::amdgpu {

/// 400, 500 or 600: the module's own, or else what the back end will choose.
uint64_t codeObjectVersionOf(const llvm::Module &M);

/// Holds any later back end to that version. Returns whether \p M had none.
bool recordCodeObjectVersion(llvm::Module &M);

/// The runtime packs `local` arguments by their alignment attributes, which
/// only clang sets. Returns whether any was missing.
bool alignLocalArguments(llvm::Module &M);

} // namespace wavelower::amdgpu

#endif
