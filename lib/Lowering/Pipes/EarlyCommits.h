//===- EarlyCommits.h - Commit before other lanes retry -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_PIPES_EARLYCOMMITS_H
#define WAVELOWER_LIB_LOWERING_PIPES_EARLYCOMMITS_H

#include "Lowering/Emitter.h"

namespace wavelower {

/// Lanes that leave a loop wait there for the rest of their wave. If they hold
/// a reservation, the rest may retry for ever for want of its commit. So this
/// makes the code from the loop of \p Retried to its commits a part of the
/// loop. Returns false if it cannot, because lanes have to run that code
/// together.
bool commitWithinLoop(const Site &Retried, llvm::ArrayRef<Site> Sites,
                      Emitter &E);

} // namespace wavelower

#endif
