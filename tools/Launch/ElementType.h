//===- ElementType.h - The types of typed arguments -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_TOOLS_LAUNCH_ELEMENTTYPE_H
#define WAVELOWER_TOOLS_LAUNCH_ELEMENTTYPE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace wavelower {

/// A scalar type such as i32 or f16, stored little-endian.
struct ElementType {
  enum class Kind { Signed, Unsigned, Hex, Float };
  Kind Is = Kind::Hex;
  unsigned Bytes = 1;

  static llvm::Expected<ElementType> parse(llvm::StringRef Name);

  /// The bits of the value that \p Text spells.
  llvm::Expected<uint64_t> parseValue(llvm::StringRef Text) const;
  /// The bits of the value nearest to \p Number. Integers wrap.
  uint64_t fromNumber(double Number) const;

  void append(uint64_t Bits, std::vector<uint8_t> &Out) const;
  void print(const uint8_t *Element, llvm::raw_ostream &OS) const;
};

} // namespace wavelower

#endif
