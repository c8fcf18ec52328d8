//===- BuiltInVariables.h - SPIR-V's queries as variables -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SPIRV_BUILTINVARIABLES_H
#define WAVELOWER_LIB_SPIRV_BUILTINVARIABLES_H

#include "wavelower/Options.h"

namespace llvm {
class Module;
} // namespace llvm

namespace wavelower {

/// Rewrites the loads from variables such as __spirv_BuiltInWorkgroupId as
/// calls to the builtins of those names. Returns whether there were any.
bool rewriteBuiltInVariables(llvm::Module &M, const Options &Opts);

} // namespace wavelower

#endif
