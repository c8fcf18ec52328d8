//===- LinkUnit.h - One object file or archive member of a link -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_DRIVER_LINKUNIT_H
#define WAVELOWER_LIB_DRIVER_LINKUNIT_H

#include "Driver/Request.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MemoryBuffer.h"

namespace wavelower::cc {

/// An ELF object or a bitcode file, and its global symbols.
struct LinkUnit {
  /// What messages call it: the user's file, or ARCHIVE(MEMBER).
  std::string Source;
  std::unique_ptr<llvm::MemoryBuffer> Contents;
  bool IsFromArchive = false;
  /// This build has compiled it.
  bool IsOwn = false;

  llvm::StringSet<> Defined, Undefined, WeakUndefined;
  /// Those of Defined that are code.
  llvm::StringSet<> Functions;

  static llvm::Expected<LinkUnit>
  read(std::unique_ptr<llvm::MemoryBuffer> Contents, const llvm::Twine &Source);
  static llvm::Expected<LinkUnit> readFile(llvm::StringRef Path,
                                           llvm::StringRef Source);

  bool isBitcode() const;
  llvm::Expected<bool> hasPrintfFormats() const;

  /// Fails if the unit is not for the target of \p R.
  llvm::Expected<CodeSettings> settings(const Request &R) const;

  /// Replaces an ELF object by the bitcode that -c stored in it. Returns false
  /// if it has none.
  llvm::Expected<bool> switchToBitcode();

  /// Makes ThinLTO's bitcode into that of full LTO.
  llvm::Error dropThinSummary();
};

} // namespace wavelower::cc

#endif
