//===- Features.h - A function's target features --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SUPPORT_FEATURES_H
#define WAVELOWER_LIB_SUPPORT_FEATURES_H

#include "llvm/IR/Function.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

namespace wavelower {

/// HIP that is compiled for amdgcnspirv has the features of every AMD chip.
inline void dropFeaturesOfAllChips(llvm::Function &F) {
  llvm::StringRef Features =
      F.getFnAttribute("target-features").getValueAsString();
  if (llvm::Triple(F.getParent()->getTargetTriple()).isSPIRV() &&
      Features.contains("+wavefrontsize32") &&
      Features.contains("+wavefrontsize64"))
    F.removeFnAttr("target-features");
}

} // namespace wavelower

#endif
