//===- BuiltinFunctions.h - The builtins that a module names --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_ANALYSIS_BUILTINFUNCTIONS_H
#define WAVELOWER_LIB_ANALYSIS_BUILTINFUNCTIONS_H

#include "Builtins/Recognizer.h"
#include "Support/CallGraph.h"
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

  auto begin() const { return Symbols.begin(); }
  auto end() const { return Symbols.end(); }

private:
  void consider(llvm::Function &F);

  Options Opts;
  llvm::MapVector<llvm::Function *, BuiltinSymbol> Symbols;
};

/// A builtin that mimics a library is lowered only with this before its name.
constexpr llvm::StringLiteral StandInPrefix = "wavelower.stand-in.";

/// Marks a user's definition that has been internalised.
constexpr llvm::StringLiteral OwnDefinition = "wavelower-own-definition";

/// Whether \p F has a body that is not a library's.
bool isUsersOwn(const llvm::Function &F);

} // namespace wavelower

#endif
