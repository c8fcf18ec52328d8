//===- Demangle.h - Source types from a mangled name ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_BUILTINS_DEMANGLE_H
#define WAVELOWER_LIB_BUILTINS_DEMANGLE_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace wavelower {

/// As much of a parameter's type as tells one overload from another.
struct SourceType {
  enum class Kind { Other, Named, Bool, Integer, Float, BFloat };
  /// These four describe the pointee, if there is one.
  Kind Is = Kind::Other;
  unsigned Bits = 0;
  bool IsSigned = false;
  unsigned Elements = 1;

  bool IsPointer = false;
  bool IsAtomic = false;
};

using SourceSignature = llvm::SmallVector<SourceType, 6>;

std::optional<SourceSignature> demangleParameters(llvm::StringRef Symbol);

} // namespace wavelower

#endif
