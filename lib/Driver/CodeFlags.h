//===- CodeFlags.h - The flags that shape the code ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_DRIVER_CODEFLAGS_H
#define WAVELOWER_LIB_DRIVER_CODEFLAGS_H

#include "Driver/Request.h"

namespace llvm::opt {
class ArgList;
} // namespace llvm::opt

namespace wavelower::cc {

/// Fills in the settings, the front end's choices and the implied pass options
/// of \p R, which has its chip.
llvm::Error readCodeFlags(const llvm::opt::ArgList &Args, Request &R);

} // namespace wavelower::cc

#endif
