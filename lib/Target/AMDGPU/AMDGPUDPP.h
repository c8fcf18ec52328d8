//===- AMDGPUDPP.h - Moves within and between rows ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_TARGET_AMDGPU_AMDGPUDPP_H
#define WAVELOWER_LIB_TARGET_AMDGPU_AMDGPUDPP_H

#include "llvm/IR/IRBuilder.h"

namespace wavelower::amdgpu {

constexpr unsigned RowSize = 16, BankSize = 4, AllRows = 0xF, AllBanks = 0xF;

/// The first of each family of DPP controls.
enum Control : unsigned {
  QuadPermute = 0,
  RowShiftLeft = 0x100,
  RowShiftRight = 0x110,
  RowRotateRight = 0x120,
  WaveShiftLeft = 0x130,
  WaveRotateLeft = 0x134,
  WaveShiftRight = 0x138,
  WaveRotateRight = 0x13C,
  RowMirror = 0x140,
  HalfRowMirror = 0x141,
  BroadcastLane15 = 0x142,
  BroadcastLane31 = 0x143,
  RowShare = 0x150,
  RowXor = 0x160,
  EndOfControls = 0x170,
};

/// A data-parallel primitive: which lane each lane reads.
struct DPP {
  unsigned Code;
  /// A bit for each row that is written, and for each bank of those.
  unsigned Rows = AllRows, Banks = AllBanks;

  /// Lane i of each four reads lane i ^ Mask.
  static constexpr DPP quadXor(unsigned Mask) { return {0xE4 ^ (0x55 * Mask)}; }
  /// Each lane reads the one \p Distance above it in its row.
  static constexpr DPP rowShiftLeft(unsigned Distance) {
    return {RowShiftLeft + Distance};
  }
  /// Each lane reads the one \p Distance below it in its row.
  static constexpr DPP rowShiftRight(unsigned Distance) {
    return {RowShiftRight + Distance};
  }
  static constexpr DPP rowXor(unsigned Mask) { return {RowXor + Mask}; }
  static constexpr DPP rowMirror() { return {RowMirror}; }
  static constexpr DPP halfRowMirror() { return {HalfRowMirror}; }
  static constexpr DPP waveShiftRight() { return {WaveShiftRight}; }
  /// Each row reads the last lane of the row before it.
  static constexpr DPP broadcastLane15() { return {BroadcastLane15}; }
  /// The upper half of the wave reads lane 31.
  static constexpr DPP broadcastLane31() { return {BroadcastLane31}; }
};

/// A lane that is not written gets \p Old. So does one with no running source,
/// unless it \p ReadsZero.
llvm::Value *emitDPP(llvm::IRBuilderBase &B, DPP Pattern, llvm::Value *Word,
                     llvm::Value *Old, bool ReadsZero);

/// Lane i reads the lane that nibble i of \p Selectors names, in its own row or
/// in the one paired with it. A source that is not running gives 0.
llvm::Value *emitPermlane(llvm::IRBuilderBase &B, llvm::Value *Word,
                          uint64_t Selectors, bool FromPairedRow);

} // namespace wavelower::amdgpu

#endif
