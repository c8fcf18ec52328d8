//===- Worker.h - Carries out jobs with the compiler driver ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_OPENCL_WORKER_WORKER_H
#define WAVELOWER_LIB_OPENCL_WORKER_WORKER_H

#include "Driver/Workspace.h"
#include "OpenCL/Cache.h"
#include "llvm/Support/Chrono.h"

namespace llvm {
class Module;
} // namespace llvm

namespace wavelower::opencl {

/// One job's files and messages.
class Worker {
public:
  /// \p Root is the folder that holds our bin, lib and include.
  Worker(const Job &J, std::string Root) : J(J), Root(std::move(Root)) {}

  Reply run();

  /// What the reply depends on. Null if it may be different next time even so.
  const std::vector<Dependency> *dependencies() const {
    return IsRepeatable ? &Read : nullptr;
  }

private:
  llvm::Error compile();
  llvm::Expected<Strings> sourceFlags();
  void noteIncludes(llvm::StringRef Rules);

  llvm::Error link();
  llvm::Expected<std::string> generateCode(const llvm::Module &M,
                                           llvm::StringRef RemarksPath,
                                           bool MayUseLibclcMath);

  /// Runs the driver for the job's target, and returns its output.
  llvm::Expected<std::string> drive(Strings Flags);
  void noteTool(llvm::StringRef Path);

  const Job &J;
  std::string Root;
  cc::Workspace Files{{}, /*IsDryRun=*/false};
  Reply Result;
  std::vector<Dependency> Read;
  bool IsRepeatable = false;
  llvm::sys::TimePoint<> Started = std::chrono::system_clock::now();
};

} // namespace wavelower::opencl

#endif
