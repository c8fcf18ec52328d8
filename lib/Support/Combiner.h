//===- Combiner.h - How two values become one -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SUPPORT_COMBINER_H
#define WAVELOWER_LIB_SUPPORT_COMBINER_H

#include <optional>

namespace llvm {
class Constant;
class IRBuilderBase;
class Instruction;
class Type;
class Value;
} // namespace llvm

namespace wavelower {

/// The operator of a collective or an atomic update. Add, Sub and Mul serve
/// integers and floats alike; only atomics have Sub and Exchange.
enum class Combiner {
  Add,
  Mul,
  SMin,
  UMin,
  FMin,
  SMax,
  UMax,
  FMax,
  And,
  Or,
  Xor,
  Sub,
  Exchange
};

/// The operator of \p I, if it is on integers and any order gives one result.
std::optional<Combiner> combinerOf(const llvm::Instruction &I);

/// Whether combining a value with itself gives that value.
bool isIdempotent(Combiner Op);

/// The identity that OpenCL gives the first work-item of an exclusive scan.
llvm::Constant *identityOf(Combiner Op, llvm::Type *Ty);

llvm::Value *combine(llvm::IRBuilderBase &B, Combiner Op, llvm::Value *LHS,
                     llvm::Value *RHS);

} // namespace wavelower

#endif
