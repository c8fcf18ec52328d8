//===- Formula.h - What an update does to its cell ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_ATOMICLOOPS_FORMULA_H
#define WAVELOWER_LIB_IDIOMS_ATOMICLOOPS_FORMULA_H

#include "llvm/IR/Instructions.h"

namespace wavelower {

/// `Cell Op Operand`, as an instruction suggests it.
struct Formula {
  /// Each formula that \p I computes or, as a comparison, could serve.
  static llvm::SmallVector<Formula, 4> suggestedBy(llvm::Instruction &I);

  /// For a minimum or a maximum, the order that it goes by.
  std::optional<llvm::CmpInst::Predicate> less() const;
  bool isMaximum() const;

  llvm::Instruction *Step;
  llvm::AtomicRMWInst::BinOp Op;
  llvm::Value *Cell;
  llvm::Value *Operand;
  /// If the step is a multiply-add, what the operand is multiplied by.
  llvm::Value *Factor = nullptr;
};

} // namespace wavelower

#endif
