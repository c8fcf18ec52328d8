//===- LinkPlan.h - Chooses and checks what a link combines ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_DRIVER_LINKPLAN_H
#define WAVELOWER_LIB_DRIVER_LINKPLAN_H

#include "Driver/LinkUnit.h"

namespace wavelower::cc {

/// Adds the members of the archives of \p R that \p Units need, as a linker
/// would choose them.
llvm::Error addArchiveMembers(std::vector<LinkUnit> &Units, const Request &R);

/// Puts \p Units into forms that work together, or fails if they cannot.
llvm::Error reconcile(llvm::MutableArrayRef<LinkUnit> Units, const Request &R);

} // namespace wavelower::cc

#endif
