//===- Simulator.h - Runs a kernel ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SIM_SIMULATOR_H
#define WAVELOWER_LIB_SIM_SIMULATOR_H

#include "llvm/Support/Error.h"

namespace wavelower {
struct Launch;
} // namespace wavelower

namespace wavelower::sim {

struct CodeObject;

enum class Schedule { Random, RoundRobin, Oldest, Youngest, Starve, Mixed };

struct Options {
  uint64_t Seed = 0;
  Schedule Order = Schedule::Mixed;
  unsigned ResidentGroups = 16;
  uint64_t MaxSteps = 1'000'000'000;
  bool CheckRaces = true;
  llvm::raw_ostream *Trace = nullptr;
};

/// An instruction counts once for each wave that executes it.
struct Statistics {
  uint64_t Instructions = 0, Barriers = 0;
  uint64_t GlobalAtomics = 0, GlobalAtomicLanes = 0;
  uint64_t GlobalAccesses = 0, LdsAccesses = 0, ScratchAccesses = 0;
  uint64_t Groups = 0, Waves = 0, WaveSize = 0;
};

/// Runs the launch to its end, changing its buffers in place.
llvm::Expected<Statistics> simulate(const CodeObject &Object, Launch &L,
                                    const Options &Opts);

/// Prints each instruction of \p Object that could not run, and counts them.
unsigned listUnknownInstructions(const CodeObject &Object,
                                 llvm::raw_ostream &OS);

} // namespace wavelower::sim

#endif
