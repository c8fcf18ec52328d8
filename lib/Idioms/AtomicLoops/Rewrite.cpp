//===- Rewrite.cpp - One atomic update in place of a loop -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Idioms.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace wavelower;

bool wavelower::rewriteCompareExchangeLoops(
    const IdiomContext &C, SmallVectorImpl<AtomicRMWInst *> &) {
  for (Instruction &I : instructions(C.F))
    if (isa<AtomicCmpXchgInst>(I) &&
        C.get<CycleAnalysis>().getCycle(I.getParent()))
      C.reportMiss(I, "compare-and-swap loop",
                   "it is not known to be an atomic update");
  return false;
}
