//===- Exemptions.h - The kernels that are to stay as written -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_ANALYSIS_EXEMPTIONS_H
#define WAVELOWER_LIB_ANALYSIS_EXEMPTIONS_H

#include "Support/CallGraph.h"

namespace wavelower {

/// The functions with __attribute__((annotate("wavelower-no-idioms"))), and all
/// that they call.
FunctionSet findExemptFunctions(llvm::Module &M);

} // namespace wavelower

#endif
