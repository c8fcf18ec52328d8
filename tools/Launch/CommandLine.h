//===- CommandLine.h - The options that every kernel runner takes ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_TOOLS_LAUNCH_COMMANDLINE_H
#define WAVELOWER_TOOLS_LAUNCH_COMMANDLINE_H

#include "Launch/Results.h"
#include "llvm/Support/CommandLine.h"

namespace wavelower {

/// Constructing this registers --kernel, --global, --local, --offset, --arg
/// and --print.
class LaunchCommandLine {
public:
  explicit LaunchCommandLine(llvm::cl::OptionCategory &Category);

  /// The launch that the parsed options describe, with its buffers filled.
  llvm::Expected<Launch> createLaunch();

  /// After a successful run: writes back the buffers and \p Others, and prints
  /// what --print asked for.
  llvm::Error finish(const Launch &L, llvm::ArrayRef<OutputFile> Others = {});

private:
  llvm::cl::opt<std::string> Kernel, Global, Local, Offset;
  llvm::cl::list<std::string> Arguments, Prints;
  std::vector<PrintRequest> Requests;
};

} // namespace wavelower

#endif
