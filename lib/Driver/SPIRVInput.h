//===- SPIRVInput.h - Turns SPIR-V into LLVM IR ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_DRIVER_SPIRVINPUT_H
#define WAVELOWER_LIB_DRIVER_SPIRVINPUT_H

#include "Driver/Workspace.h"

namespace wavelower::cc {

/// A program called llvm-spirv. It is not part of LLVM.
struct Translator {
  std::string Path;
  /// That of the LLVM that it was built with.
  unsigned Major;

  /// The newest on the PATH whose output our LLVM can read.
  static llvm::Expected<Translator> find();
};

/// \p Module without the forms that LLVM's back end writes and some translators
/// cannot read. What is malformed stays as it is.
std::string simplifySPIRV(llvm::StringRef Module);

/// Writes the module in \p Path, which messages call \p Source, to \p Bitcode.
llvm::Error translateSPIRV(Workspace &Work, llvm::StringRef Path,
                           llvm::StringRef Source, const std::string &Bitcode);

} // namespace wavelower::cc

#endif
