//===- Diagnostics.h - Errors and remarks ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_DIAGNOSTICS_H
#define WAVELOWER_LIB_LOWERING_DIAGNOSTICS_H

#include "Lowering/Lowering.h"

namespace wavelower {

void reportError(llvm::Function &F, const llvm::DebugLoc &Location,
                 const llvm::Twine &Message);

void reportWarning(llvm::Function &F, const llvm::DebugLoc &Location,
                   const llvm::Twine &Message);

/// Reports why \p Call cannot be lowered and removes it, so that the module
/// stays valid and nothing reports it again.
void rejectCall(llvm::CallBase &Call, llvm::StringRef Name,
                const llvm::Twine &Cause);

/// Emits the -Rpass and -Rpass-missed remarks of a call that has been lowered.
void emitRemarks(const Site &S);

} // namespace wavelower

#endif
