//===- Linkage.h - Keeps local memory within one object file --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_PASSES_LINKAGE_H
#define WAVELOWER_LIB_PASSES_LINKAGE_H

#include "Analysis/BuiltinFunctions.h"

namespace wavelower {

class Platform;

/// The back end can place local memory only for a function that a kernel of the
/// same object calls; any other gets a warning and a trap. So, outside LTO,
/// this internalises the functions that will use it and are called here: the
/// dead copy of an inlined helper goes, and a call from another object fails to
/// link. \p AlsoUncalled extends that to all of them, in a module with a
/// kernel.
/// Under LTO they become hidden, so that the linker drops the dead ones.
void internalizeLocalMemoryUsers(llvm::Module &M,
                                 const BuiltinFunctions &Builtins,
                                 const Platform &Target, const Options &Opts,
                                 bool AlsoUncalled);

/// If \p F is clang's copy of a kernel's body, has it inlined even where
/// clang forbids that, as for NVPTX. Under LTO, hides it: what it calls in
/// another file may use local memory. Returns whether it is such a copy.
bool prepareKernelBody(llvm::Function &F, const Platform &Target,
                       const Options &Opts);

/// A kernel is lowered for its launches and the callers in its own module, so
/// no link may give it others. Clang 21 never asks for that: it calls the
/// copy.
void rejectCallsToForeignKernel(llvm::Function &F, const Platform &Target);

} // namespace wavelower

#endif
