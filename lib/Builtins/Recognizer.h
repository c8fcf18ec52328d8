//===- Recognizer.h - From a symbol and a call to a Builtin ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_BUILTINS_RECOGNIZER_H
#define WAVELOWER_LIB_BUILTINS_RECOGNIZER_H

#include "Builtins/Builtin.h"
#include "Builtins/Demangle.h"

namespace wavelower {

struct Row;

/// The builtin that a symbol names.
class BuiltinSymbol {
public:
  /// Nothing for any other name, and for an overload that no spelling has.
  /// HIP and CUDA have spellings of their own, which \p InOffload selects.
  static std::optional<BuiltinSymbol> recognize(llvm::StringRef Symbol,
                                                bool InOffload = false);

  /// As the source spells it.
  llvm::StringRef name() const;
  /// What all calls mean before their arguments are considered.
  const Meaning &meaning() const { return Means; }
  /// For a spelling whose names do not tell the mode.
  void setPipeMode(PipeMode Mode) { Means.Mode = Mode; }
  /// Whether \p Opts select any call of it.
  bool isSelected(const Options &Opts) const;
  /// Whether they select \p Call. For some symbols that depends on an argument.
  bool isSelected(const Options &Opts, const llvm::CallBase &Call) const;
  /// The signature of a query, which takes a dimension or nothing.
  llvm::FunctionType *queryType(llvm::LLVMContext &Context) const;

  /// Describes a call to this symbol, or says why it is invalid. An argument
  /// that has to be a constant may still become one unless \p IsLastChance.
  llvm::Expected<Builtin> describe(llvm::CallBase &Call, const Options &Opts,
                                   bool IsLastChance) const;

private:
  /// Whether an argument says if the work-group or the sub-group takes part.
  bool servesEitherGroup() const;

  /// More than one only if the symbol is not mangled.
  llvm::SmallVector<const Row *, 1> Rows;
  Meaning Means;
  /// T, if the mangled name gives it.
  std::optional<SourceType> ValueType;
};

} // namespace wavelower

#endif
