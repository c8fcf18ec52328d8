//===- Tracer.h - Runs a network on terms ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_TRACER_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_TRACER_H

#include "Idioms/Networks/Network.h"
#include "Idioms/Networks/TraceNotes.h"

namespace wavelower {

class GroupUniformity;

/// Why \p I cannot be part of a network, or nothing if it may be.
llvm::StringRef obstacleIn(llvm::Instruction &I, const Platform &Target);

/// The places where a network that starts at \p Begin may end, best first. All
/// the work-items reach \p Begin together.
llvm::SmallVector<llvm::Instruction *>
findEnds(const IdiomContext &C, ItemValues &Values, GroupUniformity &Uniformity,
         llvm::Instruction &Begin, TraceNotes &Notes);

std::optional<Network> traceNetwork(const IdiomContext &C, ItemValues &Values,
                                    GroupUniformity &Uniformity,
                                    llvm::Instruction &Begin,
                                    llvm::Instruction &End, TraceNotes &Notes);

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_TRACER_H
