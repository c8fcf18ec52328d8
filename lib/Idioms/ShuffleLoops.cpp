//===- ShuffleLoops.cpp - Loops of shuffles up to a size of the launch ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Contraction.h"
#include "Idioms/Idioms.h"
#include "Idioms/Stretches.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace wavelower;

#define DEBUG_TYPE "wave-lower"

STATISTIC(NumUnrolled, "Number of loops of shuffles unrolled for a wave");

constexpr unsigned MaxRounds = 7, MaxLoopSize = 128, MaxCounterDepth = 8;

static Value *findLaunchSize(Value *V, const Shuffler &Shuffles,
                             SmallPtrSetImpl<Value *> &Visited) {
  if (Shuffles.isLaunchSize(*V))
    return V;
  if (isa<BinaryOperator, CastInst, ICmpInst, PHINode>(V) &&
      Visited.size() < 4 * size_t(MaxCounterDepth) && Visited.insert(V).second)
    for (Value *Operand : cast<User>(V)->operands())
      if (Value *Size = findLaunchSize(Operand, Shuffles, Visited))
        return Size;
  return nullptr;
}

namespace {
/// A loop of one block, and its integers for a guess of the size that bounds
/// it.
class ShuffleLoop {
public:
  ShuffleLoop(BasicBlock &Body, Value &Size, unsigned Guess)
      : Body(&Body), Size(&Size),
        Guess(ConstantInt::get(Size.getType(), Guess)) {
    Outer = *find_if(predecessors(&Body),
                     [&](BasicBlock *From) { return From != &Body; });
  }

  /// Fails unless it ends within a few rounds.
  bool traceRounds();
  BasicBlock &addUnrolledCopy(IRBuilderBase &B);

private:
  using Constants = DenseMap<Value *, Constant *>;
  Constant *fold(Value *V, Constants &Known, unsigned Depth = 0) const;

  BasicBlock *Body, *Outer;
  Value *Size;
  Constant *Guess;
  SmallVector<Constants> Rounds;
};
} // namespace

Constant *ShuffleLoop::fold(Value *V, Constants &Known, unsigned Depth) const {
  if (V == Size)
    return Guess;
  if (auto Found = Known.find(V); Found != Known.end())
    return Found->second;
  if (!V->getType()->isIntegerTy() || Depth == MaxCounterDepth ||
      !isa<BinaryOperator, CastInst, ICmpInst, SelectInst>(V))
    return dyn_cast<ConstantInt>(V);
  SmallVector<Constant *, 3> Operands;
  for (Value *Operand : cast<User>(V)->operands())
    Operands.push_back(fold(Operand, Known, Depth + 1));
  Constant *Result = nullptr;
  if (!is_contained(Operands, nullptr))
    Result = dyn_cast_if_present<ConstantInt>(ConstantFoldInstOperands(
        cast<Instruction>(V), Operands, Body->getDataLayout()));
  return Known[V] = Result;
}

bool ShuffleLoop::traceRounds() {
  auto *Branch = cast<BranchInst>(Body->getTerminator());
  Constants Last;
  while (Rounds.size() < MaxRounds) {
    Constants Now;
    for (PHINode &Phi : Body->phis())
      Now[&Phi] = fold(
          Phi.getIncomingValueForBlock(Rounds.empty() ? Outer : Body), Last);
    Constant *Condition = fold(Branch->getCondition(), Now);
    if (!Condition)
      return false;
    Rounds.push_back(Now);
    if (Branch->getSuccessor(Condition->isNullValue()) != Body)
      return true;
    Last = std::move(Now);
  }
  return false;
}

BasicBlock &ShuffleLoop::addUnrolledCopy(IRBuilderBase &B) {
  BasicBlock *Exit =
      *find_if(successors(Body), [&](BasicBlock *To) { return To != Body; });
  BasicBlock *Head = SplitBlockPredecessors(Body, Outer, ".guess");
  BasicBlock *Join = SplitBlockPredecessors(Exit, Body, ".join");
  auto *Unrolled = BasicBlock::Create(B.getContext(), "wave.unrolled",
                                      Body->getParent(), Body);
  B.SetInsertPoint(Head->getTerminator());
  B.CreateCondBr(B.CreateICmpEQ(Size, Guess), Unrolled, Body,
                 MDBuilder(B.getContext()).createLikelyBranchWeights());
  Head->getTerminator()->eraseFromParent();

  ValueToValueMapTy Copies;
  auto CopyOf = [&](Value *V) -> Value * {
    Value *Copy = Copies.lookup(V);
    return Copy ? Copy : V;
  };
  B.SetInsertPoint(Unrolled);
  for (auto [Round, Known] : enumerate(Rounds)) {
    SmallVector<Value *> Carried;
    for (PHINode &Phi : Body->phis())
      Carried.push_back(
          CopyOf(Phi.getIncomingValueForBlock(Round ? Body : Head)));
    for (auto [Phi, V] : zip_equal(Body->phis(), Carried))
      Copies[&Phi] = V;
    for (Instruction &I : make_range(Body->getFirstNonPHIIt(),
                                     Body->getTerminator()->getIterator())) {
      Instruction *Copy = I.clone();
      for (Use &Operand : Copy->operands()) {
        Constant *Folded = fold(Operand, Known);
        Operand = Folded ? Folded : CopyOf(Operand);
      }
      B.SetCurrentDebugLocation(I.getDebugLoc());
      Copies[&I] = B.Insert(Copy);
    }
  }
  B.CreateBr(Join);
  mergeCopies(*Body, *Unrolled, *Join, Copies);
  for (Instruction &I : make_early_inc_range(reverse(*Unrolled)))
    if (isInstructionTriviallyDead(&I))
      I.eraseFromParent();
  return *Unrolled;
}

/// With -fgpu-rdc, the linker's optimiser takes a shuffle of a constant for
/// that constant, even where the source lane is absent and gives 0.
static void hideConstantData(BasicBlock &Unrolled, IRBuilderBase &B,
                             Shuffler &Shuffles) {
  SmallPtrSet<Value *, 16> Foldable;
  auto IsConstant = [&](Value *V) {
    return isa<Constant>(V) || Foldable.contains(V);
  };
  for (Instruction &I : Unrolled)
    if (Use *Data = Shuffles.dataOf(I); Data && IsConstant(*Data)) {
      B.SetInsertPoint(&I);
      *Data = Shuffles.hide(*Data);
    } else if (all_of(I.operands(), IsConstant)) {
      Foldable.insert(&I);
    }
}

/// Whether \p Block is a loop by itself, with shuffles and little else.
static bool isShuffleLoop(BasicBlock &Block, const Shuffler &Shuffles,
                          Seams &Places) {
  if (!isa<BranchInst>(Block.getTerminator()) || succ_size(&Block) != 2 ||
      count(successors(&Block), &Block) != 1 || !Block.hasNPredecessors(2) ||
      Block.size() > MaxLoopSize)
    return false;
  auto IsShuffle = [&](Instruction &I) { return Shuffles.dataOf(I); };
  return any_of(Block, IsShuffle) && all_of(Block, [&](Instruction &I) {
           return IsShuffle(I) || I.isTerminator() || isa<PHINode>(I) ||
                  canDuplicate(I, Places);
         });
}

bool wavelower::unrollShuffleLoops(const IdiomContext &C, Shuffler &Shuffles) {
  SmallVector<std::pair<BasicBlock *, Value *>> Candidates;
  Seams Places;
  for (BasicBlock &Block : C.F) {
    if (!isShuffleLoop(Block, Shuffles, Places))
      continue;
    SmallPtrSet<Value *, 16> Visited;
    auto *Size = cast_if_present<Instruction>(
        findLaunchSize(cast<BranchInst>(Block.getTerminator())->getCondition(),
                       Shuffles, Visited));
    const DominatorTree &Dominators = C.get<DominatorTreeAnalysis>();
    // Not from inside any such loop, whose values get phis.
    if (Size && Dominators.isReachableFromEntry(&Block) &&
        Dominators.dominates(Size, &Block) &&
        !is_contained(successors(Size->getParent()), Size->getParent()))
      Candidates.emplace_back(&Block, Size);
  }

  bool Changed = false;
  for (auto [Block, Size] : Candidates) {
    ShuffleLoop Loop(*Block, *Size, C.Wave.size());
    if (!Loop.traceRounds())
      continue;
    C.reportRewrite(*Block->getTerminator(), "loop of shuffles",
                    "straight code", ", for when its bound is the wave size");
    hideConstantData(Loop.addUnrolledCopy(C.B), C.B, Shuffles);
    ++NumUnrolled;
    Changed = true;
  }
  return Changed;
}
