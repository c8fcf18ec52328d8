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
#else
using clang::driver::getDriverOptTable;
using namespace clang::driver::options;
#endif

/// A flag and its negation.
struct Switch {
  ID On, Off;
};

#if LLVM_VERSION_MAJOR >= 21
constexpr ID NoLibraryOption = OPT_no_offloadlib;
/// -munsafe-fp-atomics is an alias of this.
constexpr Switch UnsafeFloatAtomicsSwitch{OPT_fatomic_ignore_denormal_mode,
                                          OPT_fno_atomic_ignore_denormal_mode};
constexpr Switch FineGrainedSwitch{OPT_fatomic_fine_grained_memory,
                                   OPT_fno_atomic_fine_grained_memory};
constexpr Switch RemoteMemorySwitch{OPT_fatomic_remote_memory,
                                    OPT_fno_atomic_remote_memory};
#else
constexpr ID NoLibraryOption = OPT_nogpulib;
constexpr Switch UnsafeFloatAtomicsSwitch{OPT_munsafe_fp_atomics,
                                          OPT_mno_unsafe_fp_atomics};
/// No argument matches these.
constexpr Switch FineGrainedSwitch{OPT_INVALID, OPT_INVALID};
constexpr Switch RemoteMemorySwitch{OPT_INVALID, OPT_INVALID};
#endif

/// Whether the last mention of \p Flag turns it on, if there is any.
inline std::optional<bool> lastOf(const llvm::opt::ArgList &Args, Switch Flag) {
  if (const llvm::opt::Arg *Last = Args.getLastArg(Flag.On, Flag.Off))
    return Last->getOption().matches(Flag.On);
  return std::nullopt;
}

} // namespace wavelower::cc

#endif
