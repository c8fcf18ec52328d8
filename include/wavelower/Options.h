//===- Options.h - What a user can choose ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_OPTIONS_H
#define WAVELOWER_OPTIONS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <array>

namespace wavelower {

/// The groups in which builtins are lowered or left alone.
enum class Family {
  Pipes,
  Atomics,
  WorkGroup,
  SubGroup,
  WorkItem,
  Fences,
  AddressSpaces
};

constexpr llvm::StringLiteral FamilyNames[] = {
    "pipes",     "atomics", "work-group",    "sub-group",
    "work-item", "fences",  "address-spaces"};

/// What the global memory that atomics touch may be.
enum class MemoryKind {
  /// Anything, but shared with the host or a peer only if the scope says so.
  Default,
  /// This device's own coarse-grained memory.
  Device,
  /// Shared with the host or a peer, whatever the scope says.
  Shared,
};

/// How a reduction or scan combines the waves of a work-group.
enum class GroupFoldKind {
  /// Whichever gives a busy GPU the higher throughput.
  Auto,
  /// Each wave folds its lanes, and after one barrier the waves' totals.
  Direct,
  /// One wave does most of the work, between two barriers.
  Raking,
};

/// How the calls of OpenCL's pipe functions share a pipe.
enum class PipeMode {
  /// While one end is in use, the other stands still.
  Default,
  /// Both ends may run at once.
  Streaming,
};

struct Options {
  MemoryKind Memory = MemoryKind::Default;
  /// Claim pipe slots once per work-group where all its items reach the call.
  bool GroupClaim = false;
  /// The standard atomic functions number their orders as Beignet does.
  bool BeignetOrders = false;
  /// Never internalise a function because it uses local memory.
  bool KeepExported = false;
  /// A bit for each Family.
  unsigned SkippedFamilies = 0;
  GroupFoldKind GroupFold = GroupFoldKind::Auto;
  /// Rewrite the collectives and atomics that are written by hand.
  bool Idioms = true;
  /// Also combine a wave's float atomics, which changes how they round.
  bool CombineFloatAtomics = false;
  /// The work-group size of each kernel that states none, or all zeros.
  std::array<unsigned, 3> GroupSize = {0, 0, 0};
  /// Make a float compare-and-swap loop a native atomic even where that may
  /// round differently, or differ on subnormals, NaNs and signed zeros.
  bool NativeFloatAtomics = false;
  /// Each OpenCL kernel that states no bound allows groups this large, if not
  /// 0.
  unsigned MaxGroupSize = 0;
  PipeMode Pipes = PipeMode::Default;

  static constexpr unsigned bitOf(Family F) {
    return 1U << static_cast<unsigned>(F);
  }
  bool lowers(Family F) const { return !(SkippedFamilies & bitOf(F)); }
};

/// Parses the text between the brackets of wave-lower<...>.
llvm::Expected<Options> parseOptions(llvm::StringRef Text,
                                     Options Defaults = {});

/// The text that parseOptions() turns into \p Opts.
std::string printOptions(const Options &Opts);

} // namespace wavelower

#endif
