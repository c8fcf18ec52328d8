//===- Results.h - Prints and saves what a kernel computed ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_TOOLS_LAUNCH_RESULTS_H
#define WAVELOWER_TOOLS_LAUNCH_RESULTS_H

#include "Launch/Launch.h"
#include "llvm/ADT/ArrayRef.h"

namespace wavelower {

struct PrintRequest {
  unsigned Argument;
  BufferLayout Layout;
};

/// Parses INDEX, INDEX:TYPE or INDEX:pipe:PACKET.
llvm::Expected<PrintRequest> parsePrintRequest(const Launch &L,
                                               llvm::StringRef Spec);

/// Prints a buffer's elements, or a pipe's unread packets, on one line.
llvm::Error printArgument(const Launch &L, const PrintRequest &Request,
                          llvm::raw_ostream &OS);

struct OutputFile {
  llvm::StringRef Path, Contents;
};

/// Writes the buffers that came from files, and \p Others. No file is replaced
/// until the new contents of all are on disk.
llvm::Error writeBack(const Launch &L, llvm::ArrayRef<OutputFile> Others = {});

} // namespace wavelower

#endif
