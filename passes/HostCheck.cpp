//===- HostCheck.cpp - Refuses to load into another LLVM ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Signals.h"
#include <cstdio>
#include <cstdlib>

// A program that links LLVM statically may leave this out.
extern "C" __attribute__((weak)) void
// NOLINTNEXTLINE(readability-identifier-naming): LLVM's C interface.
LLVMGetVersion(unsigned *Major, unsigned *Minor, unsigned *Patch);

/// Runs before the constructors of the options, which would crash. It may use
/// only what every LLVM has in common.
__attribute__((constructor(101))) static void checkHostVersion() {
  unsigned Major = LLVM_VERSION_MAJOR;
  if (LLVMGetVersion)
    LLVMGetVersion(&Major, nullptr, nullptr);
  if (Major == LLVM_VERSION_MAJOR)
    return;
  std::fprintf(
      stderr,
      "error: this WaveLower plugin was built for LLVM %u, and cannot be "
      "loaded into LLVM %u; use one that was built for LLVM %u\n",
      LLVM_VERSION_MAJOR, Major, Major);
  // Removes unfinished output. A fatal error would have clang ask for a bug
  // report.
  llvm::sys::RunInterruptHandlers();
  std::_Exit(EXIT_FAILURE);
}
