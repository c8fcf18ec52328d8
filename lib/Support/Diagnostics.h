//===- Diagnostics.h - Errors and warnings --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SUPPORT_DIAGNOSTICS_H
#define WAVELOWER_LIB_SUPPORT_DIAGNOSTICS_H

#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"

namespace wavelower {

/// Messages, remarks and statistics go under this name.
constexpr char PassName[] = "wave-lower";

void reportError(llvm::Function &F, const llvm::DebugLoc &Location,
                 const llvm::Twine &Message);

void reportWarning(llvm::Function &F, const llvm::DebugLoc &Location,
                   const llvm::Twine &Message);

/// Reports why \p Call cannot be lowered and removes it, so that the module
/// stays valid and nothing reports it again.
void rejectCall(llvm::CallBase &Call, llvm::StringRef Name,
                const llvm::Twine &Cause);

} // namespace wavelower

#endif
