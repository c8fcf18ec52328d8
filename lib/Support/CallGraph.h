//===- CallGraph.h - Walks over the call graph ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SUPPORT_CALLGRAPH_H
#define WAVELOWER_LIB_SUPPORT_CALLGRAPH_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"

namespace wavelower {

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

/// Adds all defined functions that a member calls, directly or not.
void addCallees(FunctionSet &Functions);

/// Whether the linker will merge \p M with others, and optimise them as one.
bool isForLTO(const llvm::Module &M);

/// Whether \p F is clang's copy of a kernel's body.
bool isKernelBody(const llvm::Function &F);

/// Makes \p F a declaration, and adds what it named to \p NoLongerUsed.
void dropBody(llvm::Function &F,
              llvm::SetVector<llvm::GlobalValue *> &NoLongerUsed);

/// Erases those of \p Candidates that are local and unused, and then what only
/// they used.
void eraseDeadGlobals(llvm::SetVector<llvm::GlobalValue *> Candidates);

} // namespace wavelower

#endif
