//===- Replacement.h - Puts an update in the first attempt's place --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_ATOMICLOOPS_REPLACEMENT_H
#define WAVELOWER_LIB_IDIOMS_ATOMICLOOPS_REPLACEMENT_H

#include "Idioms/AtomicLoops/Proof.h"
#include "Idioms/Context.h"

namespace wavelower {

struct Replacement {
  enum class Form {
    /// The formula's own instruction.
    Direct,
    /// The same, but the loop stays for operands below smallestSafeAddend().
    ForLargeOperands,
    /// A float minimum or maximum as that of integers, by the operand's sign.
    OnBits,
  };

  /// How the lanes of a wave make their updates.
  enum class Lanes { AsTheyAre, Combined, KeptApart };

  Attempts Code;
  ProvedUpdate Update;
  Synchronization Sync;
  Form As = Form::Direct;
  Lanes Issue = Lanes::AsTheyAre;
};

/// No chip subtracts floats, and only an integer add works on all memory.
llvm::AtomicRMWInst::BinOp withoutSubtraction(llvm::AtomicRMWInst::BinOp Op);

/// From this magnitude on, an addend absorbs any subnormal, and its sums are
/// multiples of a normal number. So it does not matter what is flushed.
llvm::APFloat smallestSafeAddend(llvm::Type *Ty);

/// \p All are in reverse post-order. \p ToCombine gets the updates whose
/// operands a wave may combine.
void replaceLoops(const IdiomContext &C, Memory &Mem,
                  llvm::ArrayRef<Replacement> All,
                  llvm::SmallVectorImpl<llvm::AtomicRMWInst *> &ToCombine);

} // namespace wavelower

#endif
