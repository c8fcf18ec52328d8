//===- Cache.cpp - Replies to earlier jobs, on disk -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Cache.h"
#include "OpenCL/Archive.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <utime.h>

using namespace llvm;
using namespace wavelower;
using namespace wavelower::opencl;

namespace {
struct Entry {
  /// So that an entry is of no use under another's name.
  std::string Name;
  std::vector<Dependency> Read;
  Reply Result;

  template <typename Self> static auto fields(Self &S) {
    return std::tie(S.Name, S.Read, S.Result);
  }
};
} // namespace

/// Read and not mapped, as a file that shrinks under a mapping is a crash.
static auto readFile(StringRef Path) {
  return MemoryBuffer::getFile(Path, /*IsText=*/false,
                               /*RequiresNullTerminator=*/true,
                               /*IsVolatile=*/true);
}

static std::string stateOf(StringRef Path, bool IsTool) {
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status) || !sys::fs::is_regular_file(Status))
    return "";
  if (IsTool)
    return (Twine(Status.getSize()) + " " +
            Twine(Status.getLastModificationTime().time_since_epoch().count()))
        .str();
  auto File = readFile(Path);
  return File ? digestOf((*File)->getBuffer()) : "";
}

Dependency Dependency::of(StringRef Path, bool IsTool) {
  return {Path.str(), IsTool, stateOf(Path, IsTool)};
}

std::string opencl::cachePath(StringRef Folder, StringRef Key) {
  // pruneCache removes only files with this prefix.
  return (Folder + "/llvmcache-" + digestOf(Key)).str();
}

std::optional<Reply> opencl::readCache(StringRef Path) {
  auto File = readFile(Path);
  std::optional<Entry> Found =
      File ? unpack<Entry>((*File)->getBuffer()) : std::nullopt;
  if (!Found || Found->Name != sys::path::filename(Path) ||
      any_of(Found->Read, [](const Dependency &D) {
        return D.State != stateOf(D.Path, D.IsTool);
      }))
    return std::nullopt;
  // Many file systems do not record a read.
  utime(Path.str().c_str(), nullptr);
  Found->Result.IsFromCache = true;
  return std::move(Found->Result);
}

Error opencl::writeAndClose(int Descriptor, StringRef Bytes) {
  raw_fd_ostream OS(Descriptor, /*shouldClose=*/true);
  OS << Bytes;
  OS.close();
  std::error_code EC = OS.error();
  OS.clear_error();
  return errorCodeToError(EC);
}

Error opencl::writeCache(StringRef Path, const Reply &R,
                         const std::vector<Dependency> &Read,
                         uint64_t LimitBytes) {
  StringRef Folder = sys::path::parent_path(Path);
  if (std::error_code EC = sys::fs::create_directories(
          Folder, /*IgnoreExisting=*/true, sys::fs::owner_all))
    return errorCodeToError(EC);

  // A reader sees the old entry or the new one, whole.
  SmallString<128> Draft;
  int Descriptor;
  if (std::error_code EC = sys::fs::createUniqueFile(
          Path + "-%%%%%%%%", Descriptor, Draft, sys::fs::OF_None,
          sys::fs::owner_read | sys::fs::owner_write))
    return errorCodeToError(EC);
  FileRemover Cleanup(Draft);
  if (Error E = writeAndClose(
          Descriptor, pack(Entry{sys::path::filename(Path).str(), Read, R})))
    return E;
  if (std::error_code EC = sys::fs::rename(Draft, Path))
    return errorCodeToError(EC);

  CachePruningPolicy Policy;
  Policy.Interval = Policy.Expiration = std::chrono::seconds(0);
  Policy.MaxSizeBytes = LimitBytes;
  pruneCache(Folder, Policy);
  return Error::success();
}
