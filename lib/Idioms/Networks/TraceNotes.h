//===- TraceNotes.h - What a trace tells besides its network --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_TRACENOTES_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_TRACENOTES_H

#include <cstdint>
#include <string>

namespace llvm {
class Value;
} // namespace llvm

namespace wavelower {

struct TraceNotes {
  /// Why it went no further, if that was not just the code's end.
  std::string Obstacle;
  /// A value that, if it were known, might have let it go further.
  llvm::Value *ToGuess = nullptr;
  /// The program would be wrong with groups of this size.
  bool IsMisfit = false;
  /// Each element of a vector is a cell. It is set once accesses have
  /// overlapped.
  bool SplitsVectors = false;
  /// Its length, in instructions times work-items.
  uint64_t Effort = 0;
};

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_TRACENOTES_H
