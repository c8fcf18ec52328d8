//===- Adoption.h - Takes the builtins over from a library ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_PASSES_ADOPTION_H
#define WAVELOWER_LIB_PASSES_ADOPTION_H

#include "Analysis/BuiltinFunctions.h"

namespace wavelower {

/// If \p F is the user's own version of a builtin, keeps it from being taken
/// for a library's once it is internalised. Returns whether it was.
bool protectOwnDefinition(llvm::Function &F);

/// Leaves each a declaration that is only ever called, by plain calls, with
/// the attributes that keep the optimiser from breaking or renaming them.
void adoptBuiltins(const BuiltinFunctions &Builtins);

void eraseUnusedBuiltins(BuiltinFunctions &&Builtins);

} // namespace wavelower

#endif
