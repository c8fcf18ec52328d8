//===- Retries.h - Loops that repeat a refused call -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_PIPES_RETRIES_H
#define WAVELOWER_LIB_LOWERING_PIPES_RETRIES_H

#include "Analysis/BuiltinFunctions.h"
#include "Lowering/Site.h"

namespace wavelower {

/// The claims among \p Sites that a loop makes again because they were refused,
/// one for each end in such a loop. Streaming reads and writes do not count.
llvm::SmallVector<const Site *> findRetries(llvm::Function &F,
                                            llvm::ArrayRef<Site> Sites,
                                            const BuiltinFunctions &Builtins);

} // namespace wavelower

#endif
