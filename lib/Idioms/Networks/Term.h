//===- Term.h - What one work-item holds in a value -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_TERM_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_TERM_H

#include "llvm/IR/Constants.h"
#include <vector>

namespace wavelower {

struct Term {
  enum Kinds : uint8_t {
    /// Any value will do.
    Nothing,
    /// V, which is a constant or the same in the whole group.
    Shared,
    /// Number bytes from V.
    Address,
    /// What this work-item has in V. Nothing more is known.
    Opaque,
    /// What cell Number held when the network began.
    Input,
    /// What work-item Number computes in Step.
    Result,
  };

  llvm::Value *V = nullptr;
  int32_t Number = 0;
  uint16_t Step = 0;
  Kinds Kind = Nothing;

  static Term shared(llvm::Value *V) {
    return llvm::isa<llvm::PoisonValue>(V) ? Term() : Term{V, 0, 0, Shared};
  }
  static Term address(llvm::Value *Base, int32_t Offset) {
    return {Base, Offset, 0, Address};
  }
  static Term opaque(llvm::Value *V) { return {V, 0, 0, Opaque}; }
  static Term input(int32_t Cell) { return {nullptr, Cell, 0, Input}; }
  static Term result(uint16_t Step, int32_t Item) {
    return {nullptr, Item, Step, Result};
  }

  explicit operator bool() const { return Kind != Nothing; }
  bool operator==(const Term &Other) const {
    return V == Other.V && key() == Other.key();
  }
  bool operator!=(const Term &Other) const { return !(*this == Other); }

  /// Tells apart the terms that have no V.
  uint64_t key() const {
    return uint64_t(Kind) << 48 | uint64_t(Step) << 32 | uint32_t(Number);
  }

  llvm::ConstantInt *integer() const {
    return Kind == Shared ? llvm::dyn_cast<llvm::ConstantInt>(V) : nullptr;
  }
  /// For an i1: whether it is known to be \p Truth.
  bool is(bool Truth) const { return integer() && integer()->isOne() == Truth; }
};

/// A term for each work-item, or for each lane.
using Terms = std::vector<Term>;

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_TERM_H
