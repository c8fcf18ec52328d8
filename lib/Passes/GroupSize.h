//===- GroupSize.h - The group size that an option states -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_PASSES_GROUPSIZE_H
#define WAVELOWER_LIB_PASSES_GROUPSIZE_H

#include "Target/Platform.h"

namespace wavelower {

/// Makes Opts.GroupSize the required size of each kernel that allows it.
/// Returns whether there was any.
bool stateGroupSize(llvm::Module &M, const Platform &Target,
                    const Options &Opts);

} // namespace wavelower

#endif
