//===- LocalMemory.h - How much local memory a function needs -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_ANALYSIS_LOCALMEMORY_H
#define WAVELOWER_LIB_ANALYSIS_LOCALMEMORY_H

#include "Target/Platform.h"
#include "llvm/ADT/MapVector.h"

namespace wavelower {

/// For each function, the sum of \p BytesOf over the variables in local memory
/// that it or its callees name.
llvm::MapVector<llvm::Function *, uint64_t> countLocalBytes(
    llvm::Module &M, const Platform &Target,
    llvm::function_ref<uint64_t(const llvm::GlobalVariable &)> BytesOf);

} // namespace wavelower

#endif
