//===- Simulator.h - Runs a kernel ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SIM_SIMULATOR_H
#define WAVELOWER_LIB_SIM_SIMULATOR_H

#include "Sim/CodeObject.h"
#include "Sim/Launch.h"
#include "Sim/Memory.h"

namespace wavelower::sim {

/// Runs kernels side by side to their ends. Their code and their buffers are in
/// \p Memory.
llvm::Expected<Statistics> simulate(GlobalMemory &Memory,
                                    llvm::ArrayRef<KernelLaunch> Launches,
                                    const Options &Opts);

/// Prints each instruction of \p Object that could not run, and counts them.
unsigned listUnknownInstructions(const CodeObject &Object,
                                 llvm::raw_ostream &OS);

} // namespace wavelower::sim

#endif
