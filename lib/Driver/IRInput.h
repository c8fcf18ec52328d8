//===- IRInput.h - Gives IR what the flags give OpenCL C ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_DRIVER_IRINPUT_H
#define WAVELOWER_LIB_DRIVER_IRINPUT_H

#include "Driver/Request.h"

namespace wavelower::cc {

/// Rewrites the valid bitcode at \p Path, which came from \p Source, so that it
/// follows the flags of \p R. \p Original is what it was converted from.
/// Returns the settings that it then has, or fails if its own contradict the
/// flags.
llvm::Expected<CodeSettings> applyFlagsToIR(llvm::StringRef Path,
                                            llvm::StringRef Original,
                                            llvm::StringRef Source,
                                            const Request &R);

} // namespace wavelower::cc

#endif
