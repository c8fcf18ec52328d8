//===- Uniformity.h - What is the same across a work-group ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_UNIFORMITY_H
#define WAVELOWER_LIB_LOWERING_UNIFORMITY_H

#include "Lowering/Lowering.h"

namespace wavelower {

/// Sets the flags of \p Sites, the calls of \p F.
void analyzeUniformity(llvm::Function &F, llvm::MutableArrayRef<Site> Sites,
                       const Emitter &E);

} // namespace wavelower

#endif
