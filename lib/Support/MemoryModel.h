//===- MemoryModel.h - Scopes and address spaces --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SUPPORT_MEMORYMODEL_H
#define WAVELOWER_LIB_SUPPORT_MEMORYMODEL_H

#include "llvm/Support/AtomicOrdering.h"

namespace wavelower {

/// A set of work-items, from the narrowest to the widest.
enum class Scope { WorkItem, SubGroup, WorkGroup, Device, System };

enum class Space { Generic, Global, Local, Private };

/// The memory that a fence orders.
struct FencedSpaces {
  bool Local = false;
  bool Global = false;

  bool none() const { return !Local && !Global; }
  bool both() const { return Local && Global; }
};

/// What an atomic operation or a fence orders, and for whom.
struct Synchronization {
  llvm::AtomicOrdering Order = llvm::AtomicOrdering::SequentiallyConsistent;
  Scope Reach = Scope::Device;
  /// An atomic operation always orders the space that it accesses.
  FencedSpaces Spaces;
};

} // namespace wavelower

#endif
