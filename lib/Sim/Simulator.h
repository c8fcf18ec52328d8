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

/// Runs one launch to its end. \p Object and the buffers are in \p Memory.
llvm::Expected<Statistics> simulate(GlobalMemory &Memory,
                                    const CodeObject &Object, const Kernel &K,
                                    const Grid &Size,
                                    llvm::ArrayRef<Argument> Arguments,
                                    const Options &Opts);

/// Prints each instruction of \p Object that could not run, and counts them.
unsigned listUnknownInstructions(const CodeObject &Object,
                                 llvm::raw_ostream &OS);

} // namespace wavelower::sim

#endif
