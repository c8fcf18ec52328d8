//===- Instructions.h - Gives each instruction its behaviour --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SIM_INSTRUCTIONS_H
#define WAVELOWER_LIB_SIM_INSTRUCTIONS_H

#include "Sim/Assembly.h"
#include <functional>

namespace wavelower::sim {

struct Wave;

/// Executes one instruction. The wave's program counter is already past it.
using Action = std::function<void(Wave &)>;

// Each of these returns null, having taken nothing from the assembly, if the
// instruction is not of its kind.
Action bindWait(Assembly &A);
Action bindControl(Assembly &A);
Action bindScalarArithmetic(Assembly &A);
Action bindVectorArithmetic(Assembly &A);
Action bindCrossLane(Assembly &A);
Action bindMemoryAccess(Assembly &A);

/// Which lane each lane reads, as DPP, a permlane or a swizzle says.
struct LanePattern {
  static constexpr uint8_t NoLane = 0xff;
  std::array<uint8_t, MaxLanes> From = {};
  /// The lanes that the row and bank masks allow to write.
  uint64_t Enabled = UINT64_MAX;
  bool FetchesInactive = false;
  /// A lane with no source reads zero. Otherwise it does not write.
  bool ZeroFills = false;

  /// Takes the DPP modifiers of \p A, if it has any.
  static std::optional<LanePattern> takeDpp(Assembly &A);

  /// Moves \p Words registers and returns the lanes that write their result.
  uint64_t gather(const Wave &W, const uint32_t *Source, unsigned Words,
                  LaneValues &Out) const;
};

} // namespace wavelower::sim

#endif
