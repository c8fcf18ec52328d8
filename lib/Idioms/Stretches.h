//===- Stretches.h - Runs of shuffles, and second copies of them ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_IDIOMS_STRETCHES_H
#define WAVELOWER_LIB_IDIOMS_STRETCHES_H

#include "Idioms/Contraction.h"
#include "Target/Shuffler.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

namespace wavelower {

/// Shuffles that follow one another in a block.
struct Stretch {
  llvm::SmallVector<llvm::Instruction *, 8> Shuffles;
  /// The code around them that may be duplicated, up to but without End. Null
  /// if there is no place to branch that keeps all results.
  llvm::Instruction *Begin = nullptr, *End = nullptr;
};

/// Whether \p I may have a copy in each arm of a branch. What may be fused may
/// not: with -fgpu-rdc, of which the module shows no sign, the linker's
/// optimiser takes like instructions out of both arms, one at a time.
bool canDuplicate(const llvm::Instruction &I, Seams &Places);

/// The one instruction that uses \p Shuffle or its bits, or null.
llvm::Instruction *stepOf(llvm::Instruction &Shuffle);

/// Each reachable shuffle is in one. They are in the order of execution.
std::vector<Stretch> findStretches(llvm::Function &F, const Shuffler &Shuffles);

/// Runs \p Code only if \p Condition holds, and otherwise a copy, to which
/// \p Copies then maps its instructions.
void duplicateUnless(const Stretch &Code, llvm::Value *Condition,
                     llvm::ValueToValueMapTy &Copies);

/// Copies the instructions behind \p V that \p ShouldCopy, to the builder.
llvm::Value *copyTree(llvm::IRBuilderBase &B, llvm::Value *V,
                      llvm::DenseMap<llvm::Value *, llvm::Value *> &Copies,
                      llvm::function_ref<bool(llvm::Instruction &)> ShouldCopy,
                      unsigned Depth = 12);

/// The same, for the integer arithmetic behind a shuffle's \p Index.
llvm::Value *copyIndex(llvm::IRBuilderBase &B, llvm::Value *Index,
                       llvm::DenseMap<llvm::Value *, llvm::Value *> &Copies,
                       llvm::function_ref<bool(llvm::Instruction &)> MayCopy);

/// Makes the users of \p From's values in other blocks take them from \p Join,
/// which \p Other leads to as well, with \p Copies of them.
void mergeCopies(llvm::BasicBlock &From, llvm::BasicBlock &Other,
                 llvm::BasicBlock &Join, llvm::ValueToValueMapTy &Copies);

} // namespace wavelower

#endif
