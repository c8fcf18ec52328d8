//===- PipeClaim.h - The protocol that hands out a pipe's slots -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_PIPES_PIPECLAIM_H
#define WAVELOWER_LIB_LOWERING_PIPES_PIPECLAIM_H

#include "Lowering/Pipes/PipeMemory.h"

namespace wavelower {

/// The outcome of a claim, in each lane.
struct Grant {
  llvm::Value *IsGranted;
  /// The first index claimed.
  llvm::Value *Index;

  /// Stands for a refusal where only an index is passed on. No index gets this
  /// far.
  static llvm::Value *refused(llvm::IRBuilderBase &B) {
    return B.getInt64(~0ULL);
  }
  static Grant unlessRefused(llvm::IRBuilderBase &B, llvm::Value *Index) {
    return {B.CreateICmpNE(Index, refused(B)), Index};
  }
};

/// Claims indices with one fetch-add, and takes back what went past the limit.
/// docs/pipes.md explains the protocol and test/Model checks it.
class PipeClaim {
public:
  PipeClaim(Emitter &E, PipeMemory &Pipe) : E(E), B(E.B), Pipe(Pipe) {}

  /// One packet for each lane, without waiting. It is only right if nothing in
  /// the kernel reserves, because it takes an overshoot to mean "full".
  Grant singles(const LaneSet &Lanes);
  /// The same for \p Count packets, by one lane. Returns the first index; those
  /// below the limit are granted.
  llvm::Value *singlesByOneLane(llvm::Value *Count);

  /// All of \p Count packets or none, for each lane. A count of 0 is refused.
  Grant allOrNothing(const LaneSet &Lanes, llvm::Value *Count,
                     bool IsCountUniform);
  /// The same where only one lane is active.
  Grant allOrNothingByOneLane(llvm::Value *Count);

private:
  /// A lane's share of a wave's claim, as i64.
  struct Share {
    llvm::Value *Offset;
    llvm::Value *Total;
  };
  Share share(const LaneSet &Lanes, llvm::Value *Wanted, llvm::Value *Count,
              bool IsCountUniform);
  Share shareByScan(const LaneSet &Lanes, llvm::Value *Wanted, unsigned Bits);
  llvm::Value *byFirstLane(const LaneSet &Lanes, llvm::Value *Condition,
                           llvm::function_ref<llvm::Value *()> Claim);
  llvm::Value *waitForRoom(llvm::Value *Limit);
  llvm::Value *ifItFits(llvm::Value *Count, llvm::Value *Room);
  llvm::Value *widen(llvm::Value *V) { return B.CreateZExt(V, B.getInt64Ty()); }

  Emitter &E;
  llvm::IRBuilderBase &B;
  PipeMemory &Pipe;
};

} // namespace wavelower

#endif
