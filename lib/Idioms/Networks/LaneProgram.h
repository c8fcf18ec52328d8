//===- LaneProgram.h - A network as one wave runs it ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_LANEPROGRAM_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_LANEPROGRAM_H

#include "Idioms/Networks/IndexFunction.h"
#include "Idioms/Networks/LaneEmitter.h"
#include "llvm/ADT/SetVector.h"

namespace wavelower {

/// Straight-line code that is planned and priced before any of it is emitted.
struct LaneProgram {
  static constexpr llvm::Align WideAccess = llvm::Align::Constant<16>();

  /// The number of the operation that defines it.
  using Register = unsigned;
  using Emitter = std::function<llvm::Value *(LaneEmitter &,
                                              llvm::ArrayRef<llvm::Value *>)>;

  struct Operation {
    llvm::Type *Ty;
    /// Each is cast to its type.
    llvm::SmallVector<std::pair<Register, llvm::Type *>, 3> Operands;
    Emitter Emit;
    /// Of a vector register.
    unsigned Words;
    /// The step of the network that it is part of, if any.
    unsigned Step = UINT_MAX;
  };

  struct Store {
    Register Source;
    Cell Model;
    IndexFunction Offset;
    LaneMask Lanes;
  };

  std::vector<Operation> Operations;
  /// They follow all the operations, and so all the loads.
  std::vector<Store> Stores;
  /// What the lanes keep for themselves.
  llvm::SmallVector<Register> Results;
  /// The arrays that have to be aligned to WideAccess.
  llvm::SmallSetVector<llvm::Value *, 2> AlignedArrays;
  unsigned Cost = 0;
  bool HasFold = false;

  /// Lanes that are far apart in an array meet in a few of local memory's
  /// banks. With \p Model's alignment raised, the back end merges their
  /// accesses.
  void allowWideAccess(Cell &Model, const IndexFunction &Offset);

  /// The most words that are live at once.
  unsigned pressure() const;
  /// Operations come in the order in which the results need them. Where arrays
  /// depend on each other, that of the steps keeps fewer words live.
  void sortBySteps();
  /// Returns the results.
  llvm::SmallVector<llvm::Value *> emit(const IdiomContext &C,
                                        LaneEmitter &Lanes) const;
};

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_LANEPROGRAM_H
