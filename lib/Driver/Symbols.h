//===- Symbols.h - Finds and explains what nothing defines ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_DRIVER_SYMBOLS_H
#define WAVELOWER_LIB_DRIVER_SYMBOLS_H

#include "Driver/Toolchain.h"
#include <set>

namespace wavelower::cc {

/// The global symbols of one input, once it is compiled.
struct Symbols {
  std::string Source;
  std::set<std::string> Defined, Undefined;

  /// \p Path is an ELF object or bitcode.
  static llvm::Expected<Symbols> read(llvm::StringRef Path,
                                      llvm::StringRef Source);
};

/// Fails with one error for each function that nothing defines, by the name
/// that it has in the source, and says where it could come from.
llvm::Error checkResolved(llvm::ArrayRef<Symbols> Files, const Request &R,
                          const Toolchain &Tools);

} // namespace wavelower::cc

#endif
