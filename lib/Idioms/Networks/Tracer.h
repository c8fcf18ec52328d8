//===- Tracer.h - Runs a network on terms ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_TRACER_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_TRACER_H

#include "Idioms/Networks/Network.h"

namespace wavelower {

class GroupUniformity;

/// Why \p I cannot be part of a network, or nothing if it may be.
llvm::StringRef obstacleIn(llvm::Instruction &I, const Platform &Target);

/// What a trace tells besides its network.
struct TraceNotes {
  /// Why it went no further, if that was not just the code's end.
  std::string Obstacle;
  /// A value that, if it were known, might have let it go further.
  llvm::Value *ToGuess = nullptr;
  /// Its length, in instructions times work-items.
  uint64_t Effort = 0;
};

/// Runs all the work-items from \p Begin, which they all reach together. It
/// stops at \p End, or if that is null, at the end of the longest network that
/// begins there.
std::optional<Network> traceNetwork(const IdiomContext &C, ItemValues &Values,
                                    GroupUniformity &Uniformity,
                                    llvm::Instruction &Begin,
                                    llvm::Instruction *End, TraceNotes &Notes);

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_TRACER_H
