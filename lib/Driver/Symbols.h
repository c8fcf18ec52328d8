//===- Symbols.h - Finds and explains what nothing defines ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_DRIVER_SYMBOLS_H
#define WAVELOWER_LIB_DRIVER_SYMBOLS_H

#include "Driver/LinkUnit.h"
#include "Driver/Toolchain.h"

namespace wavelower::cc {

/// The name that \p Symbol has in the source.
std::string displayName(llvm::StringRef Symbol);

/// Fails with one error for each function that nothing defines, and says where
/// it could come from.
llvm::Error checkResolved(llvm::ArrayRef<LinkUnit> Units, const Request &R,
                          const Toolchain &Tools);

/// The positions of the units that need a symbol which none defines.
llvm::SmallVector<size_t> findUnresolvedUnits(llvm::ArrayRef<LinkUnit> Units);

} // namespace wavelower::cc

#endif
