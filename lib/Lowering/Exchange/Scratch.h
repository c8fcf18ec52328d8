//===- Scratch.h - Local memory for exchanges -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_EXCHANGE_SCRATCH_H
#define WAVELOWER_LIB_LOWERING_EXCHANGE_SCRATCH_H

#include "Analysis/ScratchPlan.h"
#include "Lowering/Exchange/Batch.h"

namespace wavelower {

/// Each function's are in program order within each block.
using BatchesByFunction =
    llvm::DenseMap<llvm::Function *, llvm::MutableArrayRef<Batch>>;

/// Creates the areas of \p Plan, and gives every batch its place in one.
void allocateScratch(const ScratchPlan &Plan, const BatchesByFunction &Batches,
                     const Platform &Target);

void printScratch(llvm::raw_ostream &OS, const ScratchPlan &Plan,
                  const BatchesByFunction &Batches);

} // namespace wavelower

#endif
