//===- SharedClaims.h - One copy of a pipe claim for many calls -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_PIPES_SHAREDCLAIMS_H
#define WAVELOWER_LIB_LOWERING_PIPES_SHAREDCLAIMS_H

#include "Analysis/BuiltinFunctions.h"

namespace wavelower {

/// An expanded claim has a dozen blocks, and the back end's time grows with the
/// square of their number. So where a function has very many, this makes them
/// calls of a few helpers, which hold one each. Returns those functions.
FunctionSet shareClaims(const BuiltinFunctions &Builtins, const Options &Opts);

} // namespace wavelower

#endif
