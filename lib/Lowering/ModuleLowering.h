//===- ModuleLowering.h - Lowers the calls of a module --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_MODULELOWERING_H
#define WAVELOWER_LIB_LOWERING_MODULELOWERING_H

#include "Lowering/Exchange/Scratch.h"
#include "Lowering/FunctionLowering.h"
#include <deque>

namespace wavelower {

/// Takes the functions of a module through the steps of FunctionLowering.
class ModuleLowering {
public:
  /// Takes all steps but the last, for the calls in \p Functions that are due
  /// at
  /// \p When. That already changes the IR.
  ModuleLowering(const FunctionSet &Functions, const BuiltinFunctions &Builtins,
                 Platform &Target, const Options &Opts, Stage When);

  void printCallFacts(llvm::raw_ostream &OS) const;
  void printScratchPlan(llvm::raw_ostream &OS) const;

  /// Returns the functions that were changed.
  FunctionSet emit() &&;

private:
  const Platform &Target;
  /// They point into themselves, so they must not move.
  std::deque<FunctionLowering> Lowered;
  BatchesByFunction Batches;
  ScratchPlan Scratch;
};

} // namespace wavelower

#endif
