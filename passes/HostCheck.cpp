//===- HostCheck.cpp - Refuses to load into another LLVM ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Config/llvm-config.h"
#include <cstdio>
#include <cstdlib>

// A program that links LLVM statically may leave both out. They are in one file
// of LLVM, the first from version 16 on.
// NOLINTBEGIN(readability-identifier-naming): LLVM's C interface.
extern "C" __attribute__((weak)) void
LLVMGetVersion(unsigned *Major, unsigned *Minor, unsigned *Patch);
extern "C" __attribute__((weak)) void LLVMShutdown();
// NOLINTEND(readability-identifier-naming)

namespace llvm::sys {
// A program that opens LLVM privately shows us none of it.
// NOLINTNEXTLINE(readability-identifier-naming): LLVM's name.
__attribute__((weak)) void RunInterruptHandlers();
} // namespace llvm::sys

/// Runs before the constructors of the options, which would crash. It may use
/// only what every LLVM has in common.
__attribute__((constructor(101))) static void checkHostVersion() {
  if (!llvm::sys::RunInterruptHandlers) {
    std::fputs(
        "error: the WaveLower plugin cannot see the LLVM that loaded it; "
        "name that LLVM's shared library in LD_PRELOAD\n",
        stderr);
    std::_Exit(EXIT_FAILURE);
  }
  unsigned Major = LLVM_VERSION_MAJOR;
  if (LLVMGetVersion)
    LLVMGetVersion(&Major, nullptr, nullptr);
  else if (LLVMShutdown)
    Major = 0;
  if (Major == LLVM_VERSION_MAJOR)
    return;
  std::fprintf(stderr,
               "error: this WaveLower plugin was built for LLVM %u, and cannot "
               "be loaded into ",
               LLVM_VERSION_MAJOR);
  if (Major)
    std::fprintf(stderr, "LLVM %u; use one that was built for LLVM %u\n", Major,
                 Major);
  else
    std::fputs("an LLVM before 16\n", stderr);
  // Removes unfinished output. A fatal error would have clang ask for a bug
  // report.
  llvm::sys::RunInterruptHandlers();
  std::_Exit(EXIT_FAILURE);
}
