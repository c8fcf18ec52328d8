//===- LaneMasks.h - Which lanes took the same path -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_LANEMASKS_H
#define WAVELOWER_LIB_LOWERING_LANEMASKS_H

#include "Analysis/BuiltinFunctions.h"
#include "Lowering/Emitter.h"

namespace wavelower {

// A pipe claim or a non-uniform collective is among the lanes that took the
// same path to it. Where lanes are scheduled independently, the lanes that
// happen to be active will not do: some run ahead, and meet others from another
// round.

/// Whether the module needs the two functions below.
bool needsLaneMasks(const BuiltinFunctions &Builtins, const Platform &Target);

/// A mask is not passed through calls, so this has the functions that would
/// need one inlined.
void inlineMaskedHelpers(const BuiltinFunctions &Builtins);

/// Gives \p E the masks of \p Sites, the calls of \p F. Each lane keeps the
/// mask of its companions, narrows it with a ballot at each branch, and
/// restores it where the paths join.
void trackLaneMasks(llvm::Function &F, llvm::ArrayRef<Site> Sites, Emitter &E);

} // namespace wavelower

#endif
