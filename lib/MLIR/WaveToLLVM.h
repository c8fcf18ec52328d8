//===- WaveToLLVM.h - From operations to calls to builtins ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_MLIR_WAVETOLLVM_H
#define WAVELOWER_LIB_MLIR_WAVETOLLVM_H

#include <memory>

namespace mlir {
class Pass;
} // namespace mlir

namespace wavelower::wave {

/// convert-wave-to-llvm: turns the wave dialect, and the gpu dialect's
/// reductions and broadcasts, into calls that wave-lower expands.
std::unique_ptr<mlir::Pass> createWaveToLLVMPass();

} // namespace wavelower::wave

#endif
