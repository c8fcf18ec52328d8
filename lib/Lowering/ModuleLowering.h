//===- ModuleLowering.h - Lowers the calls of a module --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_MODULELOWERING_H
#define WAVELOWER_LIB_LOWERING_MODULELOWERING_H

#include "Lowering/FunctionLowering.h"

namespace wavelower {

/// Lowers the calls in \p Functions that are due at \p When. Returns the
/// functions that it changed.
FunctionSet lowerCalls(const FunctionSet &Functions,
                       const BuiltinFunctions &Builtins, Platform &Target,
                       const Options &Opts, Stage When);

} // namespace wavelower

#endif
