//===- Cache.h - Replies to earlier jobs, on disk -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_OPENCL_CACHE_H
#define WAVELOWER_LIB_OPENCL_CACHE_H

#include "OpenCL/Job.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace wavelower::opencl {

/// A file that a job read, or would have read had it been there.
struct Dependency {
  /// A relative path is relative to whichever folder is current.
  std::string Path;
  /// Programs and libraries are too large to hash, and go by size and time.
  bool IsTool = false;
  std::string State;

  static Dependency of(llvm::StringRef Path, bool IsTool);
  template <typename Self> static auto fields(Self &S) {
    return std::tie(S.Path, S.IsTool, S.State);
  }
};

std::string cachePath(llvm::StringRef Folder, llvm::StringRef Key);

/// Nothing if the entry is absent, damaged or out of date.
std::optional<Reply> readCache(llvm::StringRef Path);

/// Then removes the least recently used entries beyond \p LimitBytes.
llvm::Error writeCache(llvm::StringRef Path, const Reply &R,
                       const std::vector<Dependency> &Read,
                       uint64_t LimitBytes);

llvm::Error writeAndClose(int Descriptor, llvm::StringRef Bytes);

} // namespace wavelower::opencl

#endif
