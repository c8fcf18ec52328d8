//===- Commands.h - The command lines of clang and opt --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_DRIVER_COMMANDS_H
#define WAVELOWER_LIB_DRIVER_COMMANDS_H

#include "Driver/Toolchain.h"

namespace wavelower::cc {

/// Clang with the plugin and the libraries, compiling \p In. \p Adopted has the
/// settings that an IR input brought with it.
Arguments compileCommand(const Request &R, const Toolchain &Tools,
                         const Input &In, const CodeSettings &Adopted);

/// The flags that name the side files of \p In as they are named when clang
/// links.
Arguments sideFileFlags(const Request &R, const Input &In);

/// Clang, linking AMDGPU objects. It generates code if \p HasBitcode.
Arguments linkCommand(const Request &R, const Toolchain &Tools,
                      bool HasBitcode);

/// Clang, turning IR that is lowered already into PTX.
Arguments ptxCommand(const Request &R, const Toolchain &Tools);

/// Opt, rewriting \p Bitcode for AMDGPU if it is SPIR.
Arguments retargetCommand(const Request &R, const Toolchain &Tools,
                          const std::string &Bitcode);

} // namespace wavelower::cc

#endif
