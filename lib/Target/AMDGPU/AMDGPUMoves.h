//===- AMDGPUMoves.h - The cheapest move for a table of lanes -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_TARGET_AMDGPU_AMDGPUMOVES_H
#define WAVELOWER_LIB_TARGET_AMDGPU_AMDGPUMOVES_H

#include "Target/AMDGPU/AMDGPU.h"
#include "Target/Shuffler.h"

namespace wavelower::amdgpu {

/// See Shuffler::planMove().
std::optional<LaneCode> planMove(llvm::IRBuilderBase &B, WaveEmitter &Wave,
                                 const Chip &Features,
                                 const MoveRequest &Request);

} // namespace wavelower::amdgpu

#endif
