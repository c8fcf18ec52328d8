//===- ChipCheck.h - Refuses IR that is for another chip ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_DRIVER_CHIPCHECK_H
#define WAVELOWER_LIB_DRIVER_CHIPCHECK_H

#include "llvm/Support/Error.h"

namespace wavelower::cc {

/// Fails if \p Path is bitcode with a function for a chip other than \p Chip.
/// The back end would obey the function and label the result with \p Chip.
llvm::Error checkChip(llvm::StringRef Path, llvm::StringRef Source,
                      llvm::StringRef Chip);

} // namespace wavelower::cc

#endif
