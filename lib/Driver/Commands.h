//===- Commands.h - The command lines of clang and opt --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_DRIVER_COMMANDS_H
#define WAVELOWER_LIB_DRIVER_COMMANDS_H

#include "Driver/Toolchain.h"

namespace wavelower::cc {

/// Clang with the target and the user's flags, for code that is lowered
/// already.
Arguments plainClang(const Request &R, const Toolchain &Tools);

/// Clang with the plugin and the libraries too, compiling \p In.
Arguments loweringClang(const Request &R, const Toolchain &Tools,
                        const Input &In);

/// Opt, making IR from SPIR ours and giving the chip to functions that name
/// none. Clang does neither, and the pass can see only a function's attributes.
Arguments targetingOpt(const Request &R, const Toolchain &Tools);

} // namespace wavelower::cc

#endif
