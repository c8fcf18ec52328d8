//===- Prelude.h - The stores just before a network -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_PRELUDE_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_PRELUDE_H

#include "Idioms/Networks/Accesses.h"

namespace wavelower {

/// What local memory is known to hold when all of the group is at some point.
class Prelude {
public:
  Prelude(const IdiomContext &C, ItemValues &Values, llvm::Instruction &Point);

  struct Stored {
    Span Bytes;
    llvm::Value *V;
  };
  using ByOffset = std::map<int32_t, Stored>;

  const llvm::DenseMap<llvm::Value *, ByOffset> &arrays() const {
    return Arrays;
  }
  /// The store of exactly \p Bytes, if there is one.
  const Stored *find(const Span &Bytes) const;
  /// A store by which each work-item has left its own \p V in a cell.
  llvm::StoreInst *storeOf(llvm::Value *V) const { return Stores.lookup(V); }
  /// How far into each array the stores since the last barrier go, with those
  /// that only some work-items make. It is a hint, and may lack some.
  const llvm::DenseMap<llvm::Value *, int32_t> &reaches() const {
    return Reaches;
  }

private:
  void findReaches(const IdiomContext &C, ItemValues &Values,
                   llvm::Instruction &Point);
  bool add(llvm::StoreInst &Store, ItemValues &Values);

  llvm::DenseMap<llvm::Value *, ByOffset> Arrays;
  llvm::DenseMap<llvm::Value *, llvm::StoreInst *> Stores;
  llvm::DenseMap<llvm::Value *, int32_t> Reaches;
};

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_PRELUDE_H
