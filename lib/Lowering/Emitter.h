//===- Emitter.h - The means to emit code in one function -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_EMITTER_H
#define WAVELOWER_LIB_LOWERING_EMITTER_H

#include "Lowering/Remarks.h"
#include "Lowering/Site.h"
#include "Lowering/WorkItem.h"

namespace wavelower {

struct Emitter {
  llvm::IRBuilderBase &B;
  const Platform &Target;
  Dispatch &Launch;
  Memory &Mem;
  /// Null if the chip is unknown. Then no call in the function needsWave().
  WaveEmitter *Wave;
  WorkItem Item;
  const KernelFacts &Facts;
  const Options &Opts;
  Remarks Notes;
  /// The lanes that make a call together, where the hardware cannot tell.
  llvm::DenseMap<const llvm::CallBase *, llvm::Value *> LaneMasks{};

  /// The lanes that make the call \p S together.
  LaneSet lanesAt(const Site &S) {
    assert(Wave && "the chip is unknown");
    return S.Known.ReachedByAll || S.needsAllLanes()
               ? Item.wholeWave()
               : Item.activeLanes(LaneMasks.lookup(S.Call));
  }
};

} // namespace wavelower

#endif
