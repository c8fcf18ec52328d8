//===- Calls.h - Walks over the call graph --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_CALLS_H
#define WAVELOWER_LIB_LOWERING_CALLS_H

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"

namespace wavelower {

class Platform;

using FunctionSet = llvm::SetVector<llvm::Function *>;

/// The function that \p Call names, even if the call has another type.
inline llvm::Function *calleeOf(const llvm::CallBase &Call) {
  return llvm::dyn_cast<llvm::Function>(Call.getCalledOperand());
}

llvm::SmallVector<llvm::CallBase *> callsTo(llvm::Function &F);

/// Adds the functions whose instructions name \p Global.
void addUsers(llvm::Value &Global, FunctionSet &Functions);

/// Adds all functions that call a member, directly or not.
void addCallers(FunctionSet &Functions);

/// \p Functions, in sets that are joined by calls. It includes all callers of
/// its members.
llvm::SmallVector<FunctionSet, 0> splitByCalls(const FunctionSet &Functions);

/// For each function, the sum of \p BytesOf over the variables in local memory
/// that it or its callees name.
llvm::MapVector<llvm::Function *, uint64_t> countLocalBytes(
    llvm::Module &M, const Platform &Target,
    llvm::function_ref<uint64_t(const llvm::GlobalVariable &)> BytesOf);

/// Adds all defined functions that a member calls, directly or not.
void addCallees(FunctionSet &Functions);

/// Whether the linker will merge \p M with others, and optimise them as one.
bool isForLTO(const llvm::Module &M);

/// Whether \p F may have callers that we cannot see. Launches do not count.
bool isExposed(const llvm::Function &F, const Platform &Target);

/// Whether \p F is a kernel that is only ever launched, never called.
bool isEntryPoint(llvm::Function &F, const Platform &Target);

} // namespace wavelower

#endif
