//===- Unswitch.h - Taking tests of the group out of loops ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_EXCHANGE_UNSWITCH_H
#define WAVELOWER_LIB_LOWERING_EXCHANGE_UNSWITCH_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Function.h"

namespace wavelower {

/// The blocks of the loops that are already too long for unswitchLoopsOn().
llvm::DenseSet<const llvm::BasicBlock *> findLongLoops(llvm::Function &F);

/// Gives each short loop that branches on \p Test a copy for either outcome.
/// \p Test is in the entry block, and the same for the whole group. LLVM cannot
/// know that, so it leaves alone any loop with a barrier.
void unswitchLoopsOn(llvm::Instruction &Test);

} // namespace wavelower

#endif
