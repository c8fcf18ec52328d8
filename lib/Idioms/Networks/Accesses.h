//===- Accesses.h - Who touches which bytes of local memory ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_ACCESSES_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_ACCESSES_H

#include "Idioms/Networks/ItemValues.h"

namespace wavelower {

/// Bytes of local memory that a work-item may touch.
struct Span {
  /// Null for any array.
  llvm::Value *Base;
  int32_t Begin, End;
  unsigned Item = 0;

  static Span all(llvm::Value *Base, unsigned Item) {
    return {Base, INT32_MIN, INT32_MAX, Item};
  }
  bool isExact() const { return End != INT32_MAX; }
  bool overlaps(const Span &Other) const {
    return (!Base || !Other.Base || Base == Other.Base) && Begin < Other.End &&
           Other.Begin < End;
  }
};

/// What an instruction may do to memory that other work-items see. A barrier or
/// a fence does nothing to it.
struct Access {
  bool Reads = false, Writes = false;
  FencedSpaces Spaces;
  /// The local arrays that it may touch. If it has none, it may touch any.
  llvm::SmallVector<llvm::Value *, 1> Bases;

  static Access of(llvm::Instruction &I, const Platform &Target);
  bool isOnlyLocal() const { return Spaces.Local && !Spaces.Global; }
  void addWholeArrays(std::vector<Span> &Spans, unsigned Item) const;
};

/// For each work-item that may run \p I.
std::vector<Span> spansOf(llvm::Instruction &I, const Access &Effect,
                          ItemValues &Values);

enum class Direction { Forward, Backward };

/// Visits all that may run right after \p From, or right before it, but not
/// \p From itself. A path ends where \p Visit returns false. Returns false if
/// there was too much to visit.
bool walkFrom(llvm::Instruction &From, Direction Way,
              llvm::function_ref<bool(llvm::Instruction &)> Visit);

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_ACCESSES_H
