//===- AMDGPU.h - The parts of the AMDGPU target --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_TARGET_AMDGPU_AMDGPU_H
#define WAVELOWER_LIB_TARGET_AMDGPU_AMDGPU_H

#include "Target/Platform.h"

namespace wavelower::amdgpu {

/// What the wave operations need to know of a chip.
struct Chip {
  unsigned WaveSize;
  /// gfx9's DPP controls that cross rows of 16 lanes. Later chips have
  /// permlanex16 and row_xmask instead.
  bool HasCrossRowDPP;
  bool HasPermlane64;
  bool HasVOP3DPP;
  /// ds_bpermute reaches all lanes, not only those of its half of a wave64.
  bool HasWaveWidePermute;
  /// Accesses to local memory have a wait counter of their own.
  bool HasLocalCounter;
  /// A DPP control gives a row one of its lanes: row_share or row_newbcast.
  bool HasRowShare;
  uint64_t LocalMemoryBytes;
};

std::unique_ptr<Platform> createPlatform(llvm::Module &M);
std::unique_ptr<Dispatch> createDispatch(llvm::IRBuilderBase &B,
                                         const llvm::Module &M);
std::unique_ptr<Memory> createMemory(llvm::IRBuilderBase &B, MemoryKind Kind);
std::unique_ptr<WaveEmitter> createWave(llvm::IRBuilderBase &B,
                                        const Chip &Features);

} // namespace wavelower::amdgpu

#endif
