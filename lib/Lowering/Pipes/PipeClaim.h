//===- PipeClaim.h - The default way to hand out a pipe's slots -----------===//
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

  /// Those two for a kernel that may poll, and so has to see the other end
  /// move. The second also returns the limit.
  Grant singlesWhilePolling(const LaneSet &Lanes);
  std::pair<llvm::Value *, llvm::Value *>
  singlesByOneLaneWhilePolling(llvm::Value *Count);

  /// All of \p Count packets or none, for each lane. A count of 0 is refused.
  Grant allOrNothing(const LaneSet &Lanes, llvm::Value *Count,
                     bool IsCountUniform);
  /// The same where only one lane is active.
  Grant allOrNothingByOneLane(llvm::Value *Count);

private:
  /// How a claim finds its end of the pipe after an overshoot.
  struct Outlook {
    llvm::Value *Room, *Limit;
    /// How many more times this call may poll the index.
    llvm::Value *Patience;
  };
  llvm::Value *byFirstLane(const LaneSet &Lanes, llvm::Value *Condition,
                           llvm::function_ref<llvm::Value *()> Claim);
  llvm::Value *limitAfterOvershoot(llvm::Value *Start, llvm::Value *End);
  Outlook repairIf(llvm::Value *Overshot, Outlook Before,
                   llvm::function_ref<void()> Repair,
                   llvm::function_ref<llvm::Value *(llvm::Value *)> Agree);
  llvm::Value *widen(llvm::Value *V) { return B.CreateZExt(V, B.getInt64Ty()); }

  Emitter &E;
  llvm::IRBuilderBase &B;
  PipeMemory &Pipe;
};

} // namespace wavelower

#endif
