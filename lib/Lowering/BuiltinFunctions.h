//===- BuiltinFunctions.h - The builtins that a module names --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_LOWERING_BUILTINFUNCTIONS_H
#define WAVELOWER_LIB_LOWERING_BUILTINFUNCTIONS_H

#include "Builtins/Recognizer.h"
#include "Lowering/Calls.h"
#include "llvm/ADT/MapVector.h"

namespace wavelower {

/// The functions of a module whose calls are ours to lower: declarations and
/// library definitions with a builtin's name and signature.
class BuiltinFunctions {
public:
  BuiltinFunctions(llvm::Module &M, const Options &Opts);
  /// Only those that \p Caller calls.
  BuiltinFunctions(llvm::Function &Caller, const Options &Opts);

  bool empty() const { return Symbols.empty(); }
  const BuiltinSymbol *calledBy(const llvm::CallBase &Call) const;
  /// The functions that call one, in the module's order.
  FunctionSet callers() const;

  /// Leaves each a declaration that is only ever called, by plain calls, with
  /// the attributes that keep the optimiser from breaking or renaming them.
  void adopt();
  void eraseUnused();

  auto begin() const { return Symbols.begin(); }
  auto end() const { return Symbols.end(); }

private:
  void consider(llvm::Function &F);
  void keepBodyForSkippedCalls(llvm::Function &F);

  Options Opts;
  llvm::MapVector<llvm::Function *, BuiltinSymbol> Symbols;
};

/// If \p F is the user's own version of a builtin, keeps it from being taken
/// for a library's once it is internalised. Returns whether it was.
bool protectOwnDefinition(llvm::Function &F);

/// Erases those of \p Candidates that are local and unused, and then what only
/// they used.
void eraseDeadGlobals(llvm::SetVector<llvm::GlobalValue *> Candidates);

} // namespace wavelower

#endif
