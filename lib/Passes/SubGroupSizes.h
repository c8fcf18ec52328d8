//===- SubGroupSizes.h - Gives kernels the sub-groups they require --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_PASSES_SUBGROUPSIZES_H
#define WAVELOWER_LIB_PASSES_SUBGROUPSIZES_H

#include "Target/Platform.h"

namespace wavelower {

/// Picks the wave size of each kernel that requires a sub-group size, or marks
/// it for split waves, and gives it its own copy of all that it calls. Returns
/// whether anything changed. The builtins must have lost their bodies.
bool settleSubGroupSizes(llvm::Module &M, Platform &Target,
                         const Options &Opts);

} // namespace wavelower

#endif
