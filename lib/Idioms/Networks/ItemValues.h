//===- ItemValues.h - Values as functions of the local id -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_NETWORKS_ITEMVALUES_H
#define WAVELOWER_LIB_IDIOMS_NETWORKS_ITEMVALUES_H

#include "Idioms/Context.h"
#include "Idioms/Networks/Term.h"
#include "llvm/ADT/BitVector.h"
#include <map>

namespace wavelower {

/// What is taken for granted of a launch. A test at run time may have to show
/// that it holds.
struct Launch {
  Extents Size;
  /// A kernel argument, such as an array's length, or the global offset.
  llvm::Value *Guessed = nullptr;
  llvm::ConstantInt *Guess = nullptr;
  /// Groups may be smaller, so the ids are known but the size is not.
  bool MayBeShort = false;

  unsigned items() const { return Size[0] * Size[1] * Size[2]; }
};

/// The operands of \p I, without a callee.
llvm::User::op_range inputsOf(llvm::Instruction &I);

/// The array that stands for \p Base. All of HIP's `extern __shared__` arrays
/// are one.
llvm::Value *canonicalBase(llvm::Value *Base);

/// Works out, for each work-item, the integers and addresses that depend on
/// nothing but its id.
class ItemValues {
public:
  ItemValues(const IdiomContext &C, const Launch &Assumed);

  const Launch &launch() const { return Assumed; }
  unsigned items() const { return Assumed.items(); }
  /// Whether any value so far depended on the group's size.
  bool hasUsedSize() const { return HasUsedSize; }

  /// Each term is Nothing, a constant, an Address or Opaque.
  const Terms &of(llvm::Value *V, unsigned Depth = 0);
  /// The same, if \p I asks for an id, a size or where they are kept.
  std::optional<Terms> ofLaunchData(llvm::Instruction &I);
  /// Takes from \p Known what is of those kinds.
  void bind(llvm::Value *V, const Terms &Known);
  /// The result of \p I, if its operands decide it.
  std::optional<Term> fold(llvm::Instruction &I, llvm::ArrayRef<Term> Operands);

  /// The work-items that no branch is known to keep from \p Block.
  llvm::BitVector mayRun(const llvm::BasicBlock &Block);

private:
  Terms compute(llvm::Instruction &I, unsigned Depth);
  Term ofConstant(llvm::Constant &Known);
  std::optional<Term> foldAddress(llvm::Instruction &I,
                                  llvm::ArrayRef<Term> Operands);
  std::optional<Term> foldLoad(llvm::LoadInst &Load, Term Address);

  const IdiomContext &C;
  const llvm::DataLayout &DL;
  Launch Assumed;
  std::unique_ptr<Dispatch> Data;
  /// Its entries stay where they are.
  std::map<llvm::Value *, Terms> Tables;
  bool HasUsedSize = false;
};

} // namespace wavelower

#endif // WAVELOWER_LIB_IDIOMS_NETWORKS_ITEMVALUES_H
