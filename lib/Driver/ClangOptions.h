//===- ClangOptions.h - Clang's table of options --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_DRIVER_CLANGOPTIONS_H
#define WAVELOWER_LIB_DRIVER_CLANGOPTIONS_H

#include "llvm/Config/llvm-config.h"
#include "llvm/Option/ArgList.h"

#if LLVM_VERSION_MAJOR >= 22
#include "clang/Options/Options.h"
#else
#include "clang/Driver/Options.h"
#endif

namespace wavelower::cc {

#if LLVM_VERSION_MAJOR >= 22
using clang::getDriverOptTable;
using namespace clang::options;
constexpr ID NoLibraryOption = OPT_no_offloadlib;
#else
using clang::driver::getDriverOptTable;
using namespace clang::driver::options;
constexpr ID NoLibraryOption = OPT_nogpulib;
#endif

/// Whether the last of \p On and \p Off is \p On, if there is either.
inline std::optional<bool> lastOf(const llvm::opt::ArgList &Args, ID On,
                                  ID Off) {
  if (const llvm::opt::Arg *Last = Args.getLastArg(On, Off))
    return Last->getOption().matches(On);
  return std::nullopt;
}

} // namespace wavelower::cc

#endif
