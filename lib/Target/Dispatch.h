//===- Dispatch.h - Where a work-item is in its launch --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_TARGET_DISPATCH_H
#define WAVELOWER_LIB_TARGET_DISPATCH_H

#include <array>
#include <cstdint>
#include <optional>

namespace llvm {
class Value;
} // namespace llvm

namespace wavelower {

/// A group's size in each dimension.
using Extents = std::array<unsigned, 3>;

/// What is known at compile time of the work-groups that run a function.
struct GroupShape {
  static constexpr unsigned Largest = 1024;

  /// The enqueued size in each dimension, or 0 if it is not known.
  Extents Size = {0, 0, 0};
  /// Bounds on the enqueued number of work-items.
  unsigned MinItems = 1, MaxItems = Largest;
  /// No group is smaller than the enqueued size.
  bool NeverShort = false;
};

/// Work-item data. All but the offset are i32. \p Enqueued is
/// enqueuedSize(Dim), or a constant where that is known.
class Dispatch {
public:
  virtual ~Dispatch() = default;

  virtual llvm::Value *dimensions() = 0;
  /// A call, so that the caller may give it a range.
  virtual llvm::Value *localId(unsigned Dim) = 0;
  virtual llvm::Value *groupId(unsigned Dim) = 0;
  virtual llvm::Value *enqueuedSize(unsigned Dim) = 0;
  /// enqueuedSize(2), perhaps more cheaply, if no group is short.
  virtual llvm::Value *sizeZOfFullGroups() { return enqueuedSize(2); }
  virtual llvm::Value *globalOffset(unsigned Dim) = 0;
  virtual llvm::Value *localSize(unsigned Dim, llvm::Value *Enqueued) = 0;
  virtual llvm::Value *globalSize(unsigned Dim, llvm::Value *Enqueued,
                                  bool NeverShort) = 0;
  virtual llvm::Value *groupCount(unsigned Dim, llvm::Value *Enqueued,
                                  bool NeverShort) = 0;

  /// Whether sizeKey() can tell in a launch that may have short groups.
  virtual bool seesShortGroups() const { return true; }
  /// keyOf() the size of the launch's groups. It is 0 if any is short, or if Z
  /// is neither known nor 1. Without \p HasRows, short rows are overlooked.
  virtual llvm::Value *sizeKey(const GroupShape &Known, bool HasRows) = 0;
  static uint32_t keyOf(Extents Size) { return Size[0] | Size[1] << 16; }

  // These read work-item data in code that is already there.

  virtual bool isLocalId(const llvm::Value &V, unsigned Dim) const = 0;
  /// The value of \p V if every group of the launch has \p Size.
  virtual std::optional<uint64_t> evaluate(const llvm::Value &V,
                                           Extents Size) const = 0;
  /// The same for a byte of the memory at \p Base.
  virtual std::optional<uint8_t> evaluateByte(const llvm::Value & /*Base*/,
                                              int64_t /*Offset*/,
                                              Extents /*Size*/) const {
    return std::nullopt;
  }
};

} // namespace wavelower

#endif
