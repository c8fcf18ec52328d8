//===- Reconvergence.h - Rejoins lanes that do not run in lock step -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_RECONVERGENCE_H
#define WAVELOWER_LIB_LOWERING_RECONVERGENCE_H

#include "Lowering/Lowering.h"

namespace wavelower {

/// A non-uniform collective is among the lanes that took the same path to it.
/// Where lanes are scheduled independently, some may run ahead once others have
/// had to wait, so this makes them meet wherever their paths join.
void enforceReconvergence(llvm::Function &F, Emitter &E);

} // namespace wavelower

#endif
