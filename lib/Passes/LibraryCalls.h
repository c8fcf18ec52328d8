//===- LibraryCalls.h - Takes calls over from ROCm's library in HIP -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_PASSES_LIBRARYCALLS_H
#define WAVELOWER_LIB_PASSES_LIBRARYCALLS_H

#include "Analysis/BuiltinFunctions.h"

namespace wavelower {

class Platform;

// The library's functions have their names only until they are inlined, and
// only after inlining is it known whether our code would give the same results.
// So their calls wait at a stand-in, and may yet get the library's code.

/// Puts stand-ins in place of the calls that may be taken over. Returns whether
/// there were any.
bool insertStandIns(llvm::Module &M, Platform &Target, const Options &Opts);

/// Leaves only the stand-ins that are to be lowered, and inlines the library's
/// code at the others. Returns whether the module had any.
bool settleStandIns(llvm::Module &M, Platform &Target, const Options &Opts);

} // namespace wavelower

#endif
