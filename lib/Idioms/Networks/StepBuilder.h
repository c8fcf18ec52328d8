//===- StepBuilder.h - Operations on terms --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_STEPBUILDER_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_STEPBUILDER_H

#include "Idioms/Networks/Network.h"

namespace wavelower {

/// Folds an operation in the work-items where it can, and adds a step for the
/// others.
class StepBuilder {
public:
  StepBuilder(Network &Net, ItemValues &Values) : Net(Net), Values(Values) {}

  /// Each gives Nothing to the work-items that have Nothing in \p Active.
  Terms execute(llvm::Instruction &I, llvm::SmallVector<Terms, 3> Operands,
                const Terms &Active);
  Terms select(llvm::Type *Ty, const Terms &Condition, Terms IfTrue,
               Terms IfFalse, const Terms &Active);
  Terms build(llvm::VectorType *Ty, llvm::SmallVector<Terms, 3> Elements,
              const Terms &Active);
  Terms extract(llvm::VectorType *Ty, const Terms &Vector, unsigned Index,
                const Terms &Active);

private:
  std::optional<Term> fold(const Step &S, llvm::ArrayRef<Term> In) const;
  Terms add(Step S, const Terms &Active);

  Network &Net;
  ItemValues &Values;
};

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_STEPBUILDER_H
