//===- Guard.h - What the driver and its own plugin agree on --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_DRIVER_GUARD_H
#define WAVELOWER_LIB_DRIVER_GUARD_H

// The guard is a small pass plugin that the driver loads into clang and the
// linker. It does what depends on knowing where the code will go, which
// WaveLower's passes cannot know.

#include "llvm/ADT/StringRef.h"

namespace wavelower::cc {

/// The option that tells the guard what becomes of the module, and its values.
constexpr llvm::StringLiteral GuardOutputOption = "wavelower-guard-output",
                              GuardOutputLinked = "linked",
                              GuardOutputObject = "object",
                              GuardOutputOther = "other";

/// A module has this flag if clang compiles it for LTO.
constexpr llvm::StringLiteral SplitUnitFlag = "EnableSplitLTOUnit";

/// Where an ELF object keeps the bitcode that its code was generated from.
constexpr llvm::StringLiteral BitcodeSection = ".wavelower.bitcode";

} // namespace wavelower::cc

#endif
