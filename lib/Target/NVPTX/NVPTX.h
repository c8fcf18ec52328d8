//===- NVPTX.h - The parts of the NVPTX target ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_TARGET_NVPTX_NVPTX_H
#define WAVELOWER_LIB_TARGET_NVPTX_NVPTX_H

#include "Target/Platform.h"

namespace wavelower::nvptx {

/// NVIDIA's OpenCL driver tells a kernel more of its launch than CUDA's does.
std::unique_ptr<Platform> createPlatform(bool IsUnderOpenCL);
std::unique_ptr<Memory> createMemory(llvm::IRBuilderBase &B);
/// The number in the sm_NN of \p F, or 0.
unsigned capabilityOf(const llvm::Function &F);
std::unique_ptr<WaveEmitter> createWave(llvm::IRBuilderBase &B,
                                        unsigned Capability);
std::unique_ptr<Shuffler> createShuffler(llvm::IRBuilderBase &B,
                                         WaveEmitter &Wave);

} // namespace wavelower::nvptx

#endif
