//===- Job.cpp - Runs a job in the worker process -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Job.h"
#include "OpenCL/Archive.h"
#include "OpenCL/Cache.h"
#include "OpenCL/Settings.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace wavelower;
using namespace wavelower::opencl;

static Expected<Reply> askWorker(StringRef Request, StringRef CachePath) {
  SmallString<128> Path;
  int Descriptor;
  if (std::error_code EC = sys::fs::createTemporaryFile("wavelower-opencl", "",
                                                        Descriptor, Path))
    return createStringError("cannot make a temporary file: " + EC.message());
  FileRemover Cleanup(Path);
  if (Error E = writeAndClose(Descriptor, Request))
    return createFileError(Path, std::move(E));

  std::string Worker = settings().Root + "/bin/wavelower-opencl-worker";
  std::string Problem;
  // An application that reaps every child leaves no status to go by.
  sys::ExecuteAndWait(
      Worker, {Worker, Path, CachePath, Twine(settings().CacheBytes).str()},
      std::nullopt, {}, 0, 0, &Problem);
  if (auto File = MemoryBuffer::getFile(Path))
    if (std::optional<Reply> R = unpack<Reply>((*File)->getBuffer()))
      return std::move(*R);
  return createStringError("the compiler stopped without a result" +
                           (Problem.empty() ? "" : ": " + Problem));
}

Reply opencl::run(Job J) {
  J.ROCmLibraries = J.For.isNVIDIA() ? "" : settings().ROCmLibraries;
  J.CudaFolder = J.For.isNVIDIA() ? settings().CudaFolder : "";
  std::string Request = pack(J);
  const std::string &Folder = settings().CacheFolder;
  std::string CachePath =
      Folder.empty() ? "" : cachePath(Folder, settings().Root + Request);
  if (std::optional<Reply> Cached = readCache(CachePath))
    return std::move(*Cached);

  Expected<Reply> Fresh = askWorker(Request, CachePath);
  if (Fresh)
    return std::move(*Fresh);
  std::string Problem = toString(Fresh.takeError());
  return {false, "error: " + Problem + "\n", Problem};
}
