//===- wavelower-opencl-worker.cpp - Builds for the layer -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Archive.h"
#include "OpenCL/Worker/Worker.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <csignal>

using namespace llvm;
using namespace wavelower;
using namespace wavelower::opencl;

/// Replaces the job in a file with its reply.
int main(int Argc, char **Argv) {
  ExitOnError Check("wavelower-opencl-worker: error: ");
  uint64_t CacheBytes = 0;
  if (Argc != 4 || !to_integer(Argv[3], CacheBytes))
    Check(createStringError("only wavelower-opencl's libraries run this"));
  StringRef JobFile = Argv[1], CachePath = Argv[2];
  std::optional<Job> J = unpack<Job>(
      Check(errorOrToExpected(MemoryBuffer::getFile(JobFile)))->getBuffer());
  if (!J)
    Check(createFileError(JobFile, createStringError("not a job")));

  // The application's choices for its own children, or for another compiler.
  std::signal(SIGCHLD, SIG_DFL);
  for (const char *Name :
       {"CPATH", "C_INCLUDE_PATH", "CCC_OVERRIDE_OPTIONS", "WAVELOWER_OPTIONS"})
    unsetenv(Name);

  std::string Self = sys::fs::getMainExecutable(Argv[0], &Check);
  Worker W(*J, sys::path::parent_path(sys::path::parent_path(Self)).str());
  Reply R = W.run();
  Check(cc::writeFile(JobFile, pack(R)));
  // A cache that cannot be written only costs time.
  if (!CachePath.empty() && W.dependencies())
    consumeError(writeCache(CachePath, R, *W.dependencies(), CacheBytes));
  return 0;
}
