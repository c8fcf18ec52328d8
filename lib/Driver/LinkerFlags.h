//===- LinkerFlags.h - Finds the inputs among the linker's flags ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_DRIVER_LINKERFLAGS_H
#define WAVELOWER_LIB_DRIVER_LINKERFLAGS_H

#include "Driver/Request.h"

namespace wavelower::cc {

/// Every file that the linker gets has to be checked first, so those that
/// \p Words name, as -lNAME does, become inputs of \p R. The other words are
/// added to its flags.
llvm::Error readLinkerFlags(llvm::ArrayRef<std::string> Words, Request &R);

} // namespace wavelower::cc

#endif
