//===- AMDGPUWorkarounds.h - Ways around LLVM's faults --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_TARGET_AMDGPU_AMDGPUWORKAROUNDS_H
#define WAVELOWER_LIB_TARGET_AMDGPU_AMDGPUWORKAROUNDS_H

#include "Target/Platform.h"

namespace wavelower::amdgpu {

/// A copy of the i32 \p Word in a VGPR, which the back end cannot see through.
llvm::Value *hideInVGPR(llvm::IRBuilderBase &B, llvm::Value *Word);

/// See Platform.
bool avoidOptimizerFaults(llvm::Function &Kernel, const Platform &Target);
bool avoidBackEndFaults(llvm::Module &M, const Platform &Target);

} // namespace wavelower::amdgpu

#endif
