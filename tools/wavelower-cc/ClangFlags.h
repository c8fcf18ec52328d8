//===- ClangFlags.h - The flags that the driver gives clang ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_TOOLS_CC_CLANGFLAGS_H
#define WAVELOWER_TOOLS_CC_CLANGFLAGS_H

#include "Toolchain.h"

namespace wavelower::cc {

/// Clang with the target and the user's flags, for code that is lowered
/// already.
Arguments plainClang(const Request &R, const Toolchain &Tools);

/// Clang with the plugin and the libraries too, compiling \p In.
Arguments loweringClang(const Request &R, const Toolchain &Tools,
                        const Input &In);

} // namespace wavelower::cc

#endif
