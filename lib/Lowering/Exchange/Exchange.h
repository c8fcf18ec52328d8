//===- Exchange.h - Passing values through local memory -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_EXCHANGE_EXCHANGE_H
#define WAVELOWER_LIB_LOWERING_EXCHANGE_EXCHANGE_H

#include "Lowering/Emitter.h"

namespace wavelower {

/// Local memory for exchanges has two banks of at most this size.
constexpr unsigned MaxBankBytes = 512;

/// A call whose work-items pass values through local memory. It is emitted in
/// steps, so that several calls can share the one barrier before collect().
class Exchange {
public:
  Exchange(Emitter &E, const Site &S) : E(E), S(S) {}
  virtual ~Exchange() = default;

  const Site &site() const { return S; }
  /// What it keeps in local memory.
  virtual llvm::Type *slotType() const = 0;
  /// The groups for which it is worth emitting again, in the order of their
  /// tests. A loop that is too long to copy for each repeats those tests, and
  /// keeps the invariants of all versions in registers.
  virtual llvm::SmallVector<LikelyGroup>
  likelyGroups(bool /*IsInLongLoop*/) const {
    return {};
  }
  /// Does the work that all items do first. Returns whether this item is to
  /// publish.
  virtual llvm::Value *prepare() = 0;
  virtual void publish(llvm::Value *Slot, llvm::Align Alignment) = 0;
  /// Whether it needs relay(), which comes between two barriers.
  virtual bool relays() const { return false; }
  virtual void relay(llvm::Value * /*Slot*/, llvm::Align /*Alignment*/) {}
  virtual llvm::Value *collect(llvm::Value *Slot, llvm::Align Alignment) = 0;

protected:
  Emitter &E;
  const Site &S;
};

} // namespace wavelower

#endif
