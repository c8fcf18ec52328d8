//===- Site.h - A call to lower -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_SITE_H
#define WAVELOWER_LIB_LOWERING_SITE_H

#include "Analysis/Uniformity.h"
#include "Builtins/Builtin.h"

namespace wavelower {

/// A call, with what analysis has shown about it. A lowering only reads it.
struct Site : Builtin {
  CallFacts Known;
};

} // namespace wavelower

#endif
