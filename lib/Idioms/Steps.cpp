//===- Steps.cpp - Readying the operations that use shuffles --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Steps.h"
#include "Idioms/Stretches.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace wavelower;

#define DEBUG_TYPE "wave-lower"

STATISTIC(NumNaNTests, "Number of ladders given a test for NaNs");

/// With fewer, the test for NaNs costs as much as it saves.
constexpr unsigned MinExtrema = 3;

static bool canRaise(const IdiomContext &C, Instruction &Step,
                     Instruction &Shuffle, Seams &Places) {
  auto IsAtHand = [&](Value *Operand) {
    return Operand == &Shuffle || Operand == Shuffle.user_back() ||
           C.get<DominatorTreeAnalysis>().dominates(Operand, &Shuffle);
  };
  return C.get<DominatorTreeAnalysis>().isReachableFromEntry(
             Step.getParent()) &&
         C.areInOneLoop(Step, Shuffle) && all_of(Step.operands(), IsAtHand) &&
         !Places.mayBeFused(Step);
}

bool wavelower::raiseSunkSteps(const IdiomContext &C, Shuffler &Shuffles) {
  auto IsUniform = [&](const Value *V) {
    return C.get<UniformityInfoAnalysis>().isUniform(V);
  };
  SmallVector<Instruction *> Parted;
  Seams Places;
  for (Instruction &I : instructions(C.F))
    if (Instruction *Step = Shuffles.dataOf(I) ? stepOf(I) : nullptr;
        Step && Step->getParent() != I.getParent() &&
        Shuffles.mayFuse(I, IsUniform) && canRaise(C, *Step, I, Places))
      Parted.push_back(&I);

  for (Instruction *Shuffle : Parted) {
    Instruction *Step = stepOf(*Shuffle), *Bits = Shuffle->user_back();
    Step->dropUBImplyingAttrsAndMetadata();
    Step->moveAfter(Shuffle);
    if (Bits != Step)
      Bits->moveAfter(Shuffle);
  }
  return !Parted.empty();
}

static bool isExtremum(const Instruction &I) {
  return match(&I, m_CombineOr(m_Intrinsic<Intrinsic::minnum>(),
                               m_Intrinsic<Intrinsic::maxnum>())) &&
         !I.hasNoNaNs();
}

namespace {
/// Shuffles, minima and maxima whose results are all some lane's Input, or the
/// 0 of an absent lane. So they have a NaN only if Input has one.
struct Selection {
  Value *Input;
  /// Input as a shuffle takes it.
  Value *Bits;
  SmallSetVector<Instruction *, 16> Members = {};
  /// Only from here on do others use the members.
  Instruction *End = nullptr;

  bool has(Value *V) const {
    return V == Input || V == Bits ||
           Members.contains(dyn_cast<Instruction>(V));
  }
};
} // namespace

static bool continues(const Selection &Found, Instruction &I,
                      const Shuffler &Shuffles) {
  if (Use *Data = Shuffles.dataOf(I))
    return Found.has(*Data) && !Found.has(Shuffles.indexOf(I));
  if (isa<BitCastInst>(I))
    return !I.getType()->isVectorTy() && Found.has(I.getOperand(0));
  return isExtremum(I) && Found.has(I.getOperand(0)) &&
         Found.has(I.getOperand(1));
}

static std::optional<Selection> findSelection(Instruction &First,
                                              const Stretch &Code,
                                              const Shuffler &Shuffles,
                                              Seams &Places) {
  constexpr unsigned MaxLength = 512;
  Value *Bits = *Shuffles.dataOf(First), *Input;
  // One more use of a product could change which of two is fused.
  if (!match(Bits, m_BitCast(m_Value(Input))) ||
      !Input->getType()->isFloatTy() || !isa<Instruction, Argument>(Input) ||
      (isa<Instruction>(Input) && Places.mayBeFused(*cast<Instruction>(Input))))
    return std::nullopt;
  Selection Found{Input, Bits};
  Instruction *I = &First;
  for (unsigned Length = 0; I != Code.End && Length != MaxLength;
       I = I->getNextNode(), ++Length) {
    if (continues(Found, *I, Shuffles))
      Found.Members.insert(I);
    else if (any_of(I->operands(), [&](Value *Operand) {
               return Found.Members.contains(dyn_cast<Instruction>(Operand));
             }))
      break;
  }
  Found.End = I;
  if (count_if(make_pointee_range(Found.Members), isExtremum) < MinExtrema ||
      !Places.canSplitBefore(*Found.End))
    return std::nullopt;
  return Found;
}

static void repeatIfNaN(const IdiomContext &C, const Selection &Found,
                        const Shuffler &Shuffles) {
  IRBuilderBase &B = C.B;
  B.SetInsertPoint(Found.End);
  B.SetCurrentDebugLocation(Found.Members.back()->getDebugLoc());
  BasicBlock *Head = B.GetInsertBlock();
  Value *NaNs = C.Wave.ballot({}, B.CreateFCmpUNO(Found.Input, Found.Input));
  B.SetInsertPoint(SplitBlockAndInsertIfThen(
      B.CreateIsNotNull(NaNs), Found.End->getIterator(), /*Unreachable=*/false,
      MDBuilder(B.getContext()).createUnlikelyBranchWeights()));
  BasicBlock *Again = B.GetInsertBlock(), *Join = Found.End->getParent();

  DenseMap<Value *, Value *> Copies;
  for (Instruction *I : Found.Members) {
    B.SetCurrentDebugLocation(I->getDebugLoc());
    Instruction *Copy = I->clone();
    for (Use &Operand : Copy->operands())
      if (Value *Known = Copies.lookup(Operand))
        Operand = Known;
    // With an index of its own, it does not make the first one's look shared.
    if (Shuffles.dataOf(*I))
      Shuffles.indexOf(*Copy) = copyIndex(B, Shuffles.indexOf(*I), Copies,
                                          [](Instruction &) { return true; });
    Copies[I] = B.Insert(Copy);
  }

  B.SetInsertPoint(Join, Join->begin());
  for (Instruction *I : Found.Members) {
    auto IsOutside = [&](Use &U) {
      return !Found.Members.contains(cast<Instruction>(U.getUser()));
    };
    if (any_of(I->uses(), IsOutside)) {
      PHINode *Merged = B.CreatePHI(I->getType(), 2);
      I->replaceUsesWithIf(Merged, IsOutside);
      Merged->addIncoming(I, Head);
      Merged->addIncoming(Copies.at(I), Again);
    }
    // It is poison where the copy takes over.
    I->dropUBImplyingAttrsAndMetadata();
    if (isExtremum(*I))
      I->setHasNoNaNs(true);
  }
}

bool wavelower::assumeNoNaNs(const IdiomContext &C, Shuffler &Shuffles) {
  if (!Shuffles.quietsOperands() || C.F.hasOptSize())
    return false;
  std::vector<Selection> Selections;
  SmallPtrSet<Value *, 32> Taken;
  Seams Places;
  auto IsTaken = [&](Instruction *I) { return Taken.contains(I); };
  for (const Stretch &Code : findStretches(C.F, Shuffles))
    for (Instruction *Shuffle : Code.Shuffles)
      if (Code.End && !IsTaken(Shuffle))
        if (std::optional<Selection> Found =
                findSelection(*Shuffle, Code, Shuffles, Places);
            Found && none_of(Found->Members, IsTaken)) {
          Taken.insert(Found->Members.begin(), Found->Members.end());
          Selections.push_back(std::move(*Found));
        }
  for (const Selection &Found : reverse(Selections)) {
    C.reportRewrite(*Found.Members.back(), "ladder of minima or maxima",
                    "one for numbers", ", and repeated if a lane has a NaN");
    repeatIfNaN(C, Found, Shuffles);
  }
  NumNaNTests += Selections.size();
  return !Selections.empty();
}
