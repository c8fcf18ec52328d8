//===- AttachTarget.h - The pass wave-attach-target -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_MLIR_ATTACHTARGET_H
#define WAVELOWER_LIB_MLIR_ATTACHTARGET_H

#include <memory>

namespace mlir {
class Pass;
} // namespace mlir

namespace wavelower::wave {

/// Like rocdl-attach-target, with a target that expands WaveLower's builtins.
std::unique_ptr<mlir::Pass> createAttachTargetPass();

} // namespace wavelower::wave

#endif
