//===- WaveShare.h - The claims of a wave's lanes, made as one ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_PIPES_WAVESHARE_H
#define WAVELOWER_LIB_LOWERING_PIPES_WAVESHARE_H

#include "Lowering/Emitter.h"

namespace wavelower {

/// A lane's share of a wave's claim, as i64.
struct Share {
  llvm::Value *Offset;
  llvm::Value *Total;
};

/// In each lane \p Wanted is \p Count or 0.
Share shareOf(Emitter &E, const LaneSet &Lanes, llvm::Value *Wanted,
              llvm::Value *Count, bool IsCountUniform);

/// \p Count, or 0 if it is more than \p Room.
llvm::Value *ifItFits(llvm::IRBuilderBase &B, llvm::Value *Count,
                      llvm::Value *Room);

/// Calls \p Claim for each pipe that the lanes of \p S use, with those lanes.
/// Its result has the type of \p Initial.
llvm::Value *forEachPipe(
    Emitter &E, const Site &S, llvm::Value *Initial,
    llvm::function_ref<llvm::Value *(llvm::Value *, const LaneSet &)> Claim);

} // namespace wavelower

#endif
