//===- IndexFunction.h - Short code for a table of numbers ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_INDEXFUNCTION_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_INDEXFUNCTION_H

#include "Idioms/Networks/Network.h"

namespace wavelower {

/// An entry for each lane or work-item. Some do not matter.
using NumberTable = std::vector<std::optional<int32_t>>;

/// A constant, plus a stride for each bit that is set in the index. That covers
/// the usual addresses, those with padding against bank conflicts too.
class IndexFunction {
public:
  static std::optional<IndexFunction> fit(const NumberTable &Table);
  /// The same for offsets of cells like \p Model. Even where the table leaves
  /// it open, the function gives one that can be loaded from.
  static std::optional<IndexFunction>
  fitOffsets(const NumberTable &Table, const Cell &Model, const Network &Net);

  int64_t at(unsigned Index) const;
  /// In instructions.
  unsigned cost() const;
  /// Whether it varies, and only by multiples of \p Bytes.
  bool hasStridesOf(unsigned Bytes) const;

  /// Both take an i32 below the table's size.
  llvm::Value *emit(llvm::IRBuilderBase &B, llvm::Value *Index) const;
  llvm::Value *emitAddress(llvm::IRBuilderBase &B, llvm::Value *Base,
                           llvm::Value *Index) const;

private:
  /// Bits whose strides double from each to the next.
  struct Field {
    unsigned Low, Bits;
    int64_t Stride;
  };

  llvm::Value *emitFields(llvm::IRBuilderBase &B, llvm::Value *Index) const;

  int64_t Constant = 0;
  llvm::SmallVector<Field, 2> Fields;
  /// The index is first clamped to these.
  unsigned First = 0, Last = 0;
  unsigned Size = 0;
};

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_INDEXFUNCTION_H
