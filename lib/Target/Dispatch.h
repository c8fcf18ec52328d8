//===- Dispatch.h - Where a work-item is in its launch --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_TARGET_DISPATCH_H
#define WAVELOWER_LIB_TARGET_DISPATCH_H

#include <array>

namespace llvm {
class Value;
} // namespace llvm

namespace wavelower {

/// What is known at compile time of the work-groups that run a function.
struct GroupShape {
  static constexpr unsigned Largest = 1024;

  /// The enqueued size in each dimension, or 0 if it is not known.
  std::array<unsigned, 3> Size = {0, 0, 0};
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
  virtual llvm::Value *globalOffset(unsigned Dim) = 0;
  virtual llvm::Value *localSize(unsigned Dim, llvm::Value *Enqueued) = 0;
  virtual llvm::Value *globalSize(unsigned Dim, llvm::Value *Enqueued,
                                  bool NeverShort) = 0;
  virtual llvm::Value *groupCount(unsigned Dim, llvm::Value *Enqueued,
                                  bool NeverShort) = 0;
};

} // namespace wavelower

#endif
