//===- ControlFlow.h - Branches and loops in mid-block --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SUPPORT_CONTROLFLOW_H
#define WAVELOWER_LIB_SUPPORT_CONTROLFLOW_H

#include "llvm/IR/IRBuilder.h"

namespace wavelower {

/// Emits `Condition ? Then() : Otherwise` as a branch. Like everything here, it
/// leaves the builder before the instruction that it was before.
llvm::Value *emitIf(llvm::IRBuilderBase &B, llvm::Value *Condition,
                    llvm::function_ref<llvm::Value *()> Then,
                    llvm::Value *Otherwise);

void emitIf(llvm::IRBuilderBase &B, llvm::Value *Condition,
            llvm::function_ref<void()> Then);

/// The same for several values.
llvm::SmallVector<llvm::Value *>
emitIfForAll(llvm::IRBuilderBase &B, llvm::Value *Condition,
             llvm::function_ref<llvm::SmallVector<llvm::Value *>()> Then,
             llvm::ArrayRef<llvm::Value *> Otherwise);

/// A do-while loop whose body is all that is emitted between its construction
/// and repeatWhile().
class DoWhile {
public:
  /// Most such loops seldom repeat, so unrolling would only make them longer.
  enum class Unrolling { Never, Allowed };
  DoWhile(llvm::IRBuilderBase &B, const llvm::Twine &Name,
          Unrolling Unroll = Unrolling::Never);

  /// A value that is carried from one round to the next.
  llvm::Value *carry(llvm::Value *Initial);

  /// Ends the body. \p Next has one value for each carry(), in order.
  void repeatWhile(llvm::Value *Condition,
                   llvm::ArrayRef<llvm::Value *> Next = {});

private:
  llvm::IRBuilderBase &B;
  Unrolling Unroll;
  llvm::BasicBlock *Entry, *Exit, *Header;
  llvm::SmallVector<llvm::PHINode *, 4> Carried;
};

} // namespace wavelower

#endif
