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
  /// Each of \p Also is another kernel, for which the options after it are.
  llvm::Expected<Launch>
  createLaunch(const llvm::cl::list<std::string> *Also = nullptr);

  /// After a successful run: writes back the buffers and \p Others, and prints
  /// what --print asked for.
  llvm::Error finish(const Launch &L, llvm::ArrayRef<OutputFile> Others = {});

private:
  llvm::Error addCall(Launch &L, KernelCall &Call, unsigned Begin,
                      unsigned End);

  llvm::cl::opt<std::string> Kernel;
  llvm::cl::list<std::string> Global, Local, Offset, Arguments, Prints;
  std::vector<PrintRequest> Requests;
};

} // namespace wavelower

#endif
