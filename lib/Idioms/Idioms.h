//===- Idioms.h - Faster forms of HIP's and CUDA's idioms -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_IDIOMS_H
#define WAVELOWER_LIB_IDIOMS_IDIOMS_H

#include "Idioms/Context.h"

namespace wavelower {

class Shuffler;

// Each returns whether it changed the function.

/// Gives each loop of shuffles that is bounded by a size of the launch an
/// unrolled copy, for when that is the wave size.
bool unrollShuffleLoops(const IdiomContext &C, Shuffler &Shuffles);

/// Replaces shuffles by cheaper moves, and ladders of them by folds.
bool rewriteShuffles(const IdiomContext &C, Shuffler &Shuffles);

/// ROCm's barrier orders global memory whatever its flags say, and programs
/// such as pyopencl's scans rely on that. Where one seems to, so does ours.
bool orderGlobalData(const IdiomContext &C);

/// Has one wave run each tree, scan or the like that a group runs in local
/// memory. It keeps the analyses up to date.
bool rewriteNetworks(const IdiomContext &C);

/// Takes out of local memory what one work-item stores there for all, where
/// they can get it otherwise. \p Idle gets the barriers that stood in between.
bool forwardPublishedValues(const IdiomContext &C,
                            llvm::SmallVectorImpl<llvm::Instruction *> &Idle);

/// Makes a wave's own barrier of each across which no wave depends on another.
/// One that has no access to local memory near it stays, unless it is \p Idle.
bool narrowBarriers(const IdiomContext &C,
                    llvm::ArrayRef<llvm::Instruction *> Idle);

/// Any change to a loop may bring out a fault of the back end, which then lets
/// a barrier pass with stores pending. This comes after all the others.
bool keepWaitsInLoops(const IdiomContext &C);

/// Makes one atomic update of those that a wave makes to one address, for each
/// of \p Updates. Those of one block are in their order.
bool combineAtomics(const IdiomContext &C,
                    llvm::ArrayRef<llvm::AtomicRMWInst *> Updates);

/// Replaces each loop that is an atomic update by that update. \p ToCombine
/// gets those that are for combineAtomics().
bool rewriteCompareExchangeLoops(
    const IdiomContext &C,
    llvm::SmallVectorImpl<llvm::AtomicRMWInst *> &ToCombine);

} // namespace wavelower

#endif
