//===- Build.h - The steps from the inputs to the output ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_DRIVER_BUILD_H
#define WAVELOWER_LIB_DRIVER_BUILD_H

#include "Driver/Toolchain.h"
#include "Driver/Workspace.h"

namespace wavelower::cc {

/// Runs the steps, or only prints them if \p R is a dry run. A build that
/// fails leaves no output. It never exits, and installs no signal handler.
llvm::Error build(const Request &R, const Toolchain &Tools,
                  const Host &Caller = {});

} // namespace wavelower::cc

#endif
