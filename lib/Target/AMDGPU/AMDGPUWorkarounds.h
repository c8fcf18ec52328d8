//===- AMDGPUWorkarounds.h - Ways around LLVM's faults --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_TARGET_AMDGPU_AMDGPUWORKAROUNDS_H
#define WAVELOWER_LIB_TARGET_AMDGPU_AMDGPUWORKAROUNDS_H

#include "Target/Platform.h"

namespace wavelower::amdgpu {

enum class Fault {
#define FAULT(Name, FirstVersion, LastVersion) Name,
#include "Target/AMDGPU/Faults.def"
};

/// Whether this LLVM needs the work-around.
bool isPresent(Fault Which);

/// A copy of \p V in VGPRs that the back end can neither see through nor move
/// out of its block.
llvm::Value *hide(llvm::IRBuilderBase &B, llvm::Value *V);

/// \p V, hidden if this LLVM has any of \p Faults.
llvm::Value *pinAgainst(llvm::IRBuilderBase &B, llvm::ArrayRef<Fault> Faults,
                        llvm::Value *V);

/// See Platform.
bool avoidOptimizerFaults(llvm::Function &Kernel, const Platform &Target);
bool avoidBackEndFaults(llvm::Module &M, const Platform &Target);

} // namespace wavelower::amdgpu

#endif
