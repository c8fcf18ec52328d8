//===- DeadCode.h - What an emitter computed in vain ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SUPPORT_DEADCODE_H
#define WAVELOWER_LIB_SUPPORT_DEADCODE_H

namespace llvm {
class Instruction;
} // namespace llvm

namespace wavelower {

/// Whether \p I, which we have emitted, can be erased.
bool isUnused(llvm::Instruction &I);

} // namespace wavelower

#endif // WAVELOWER_LIB_SUPPORT_DEADCODE_H
