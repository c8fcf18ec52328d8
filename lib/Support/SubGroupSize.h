//===- SubGroupSize.h - Sub-group sizes that kernels require --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SUPPORT_SUBGROUPSIZE_H
#define WAVELOWER_LIB_SUPPORT_SUBGROUPSIZE_H

#include "llvm/IR/Function.h"

namespace wavelower {

/// The metadata of OpenCL C's attribute, and of SPIR-V's SubgroupSize.
constexpr llvm::StringLiteral RequiredSubGroupSize =
    "intel_reqd_sub_group_size";

/// The size that the source of \p Kernel asks for, if it does.
std::optional<uint64_t> requiredSubGroupSize(const llvm::Function &Kernel);

/// The size of the sub-groups in all kernels that reach \p F, or 0 if they are
/// waves as the flags chose them.
unsigned ownSubGroupSize(const llvm::Function &F);
void setOwnSubGroupSize(llvm::Function &F, unsigned Size);

/// Records that \p F, which other files may call, now has code that is right
/// only for sub-groups of \p Size.
void noteLoweredFor(llvm::Function &F, unsigned Size);

/// Reports each kernel that a link has joined with such code for another size.
void checkLinkedSubGroups(llvm::Module &M);

} // namespace wavelower

#endif
