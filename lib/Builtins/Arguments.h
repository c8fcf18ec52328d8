//===- Arguments.h - Arguments that say what a call means -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_BUILTINS_ARGUMENTS_H
#define WAVELOWER_LIB_BUILTINS_ARGUMENTS_H

#include "Builtins/Table.h"

namespace wavelower {

/// Completes \p Call from its orders, scopes, flags, sizes and operation codes,
/// in the numbering of \p R's spelling. One that is not a constant gets the
/// strongest meaning; where there is none, it is an error if \p IsLastChance.
llvm::Error decodeArguments(Builtin &Call, const Row &R, const Options &Opts,
                            bool IsLastChance);

/// Nothing unless \p Argument is a constant that SPIR-V allows there.
std::optional<Scope> decodeExecutionScope(const llvm::Value &Argument);

} // namespace wavelower

#endif
