//===- ShufflePlan.cpp - Choosing what replaces each shuffle --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/ShufflePlan.h"
#include "Idioms/Ladders.h"
#include "Support/Bits.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace wavelower;

/// With the branches around the general version.
constexpr unsigned AlignmentTestCost = 7, FullWaveTestCost = 4;
/// Each costs an analysis of the function.
constexpr unsigned MaxIdsTried = 3;

/// The instructions that compute nothing but \p V.
static unsigned sizeOfTree(const Value *V, unsigned Depth = 6) {
  if (!isa<BinaryOperator, CastInst, CmpInst, SelectInst>(V) || Depth == 0)
    return 0;
  unsigned Size = 1;
  for (const Value *Operand : cast<User>(V)->operands())
    if (Operand->hasOneUse())
      Size += sizeOfTree(Operand, Depth - 1);
  return Size;
}

/// Whether the test of an alignment can compute \p V, wherever it is.
static bool canComputeAnywhere(const Value *V, const Shuffler &Shuffles,
                               unsigned Depth = 8) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return true;
  bool IsMovable = Shuffles.isLaunchSize(*I) ||
                   (isSafeToSpeculativelyExecute(I) &&
                    !I->mayReadFromMemory() && !isConvergent(*I));
  return IsMovable && Depth && all_of(I->operands(), [&](const Value *Operand) {
           return canComputeAnywhere(Operand, Shuffles, Depth - 1);
         });
}

/// Then it is not worth a second version.
static bool isSeldomRun(const BasicBlock &Block) {
  const BasicBlock *From = Block.getSinglePredecessor();
  uint64_t IfTrue, IfFalse;
  return From && isa<BranchInst>(From->getTerminator()) &&
         From->getTerminator()->getSuccessor(0) == &Block &&
         extractBranchWeights(*From->getTerminator(), IfTrue, IfFalse) &&
         IfTrue * 1000 < IfFalse;
}

namespace {
/// Plans under one assumption about the ids, or none.
class ShufflePlanner {
public:
  ShufflePlanner(const IdiomContext &C, Shuffler &Shuffles,
                 const ShufflePlan &Plan, Alignment Assumed)
      : C(C), Shuffles(Shuffles), IsAligned(Assumed.Id),
        Values(Shuffles, C.Wave.size(), Assumed),
        Needed(C.F, C.get<DominatorTreeAnalysis>(), Shuffles, Values) {
    for (const ShufflePlan::Part &Part : reverse(Plan.Parts))
      for (Instruction *Shuffle : reverse(Part.Code.Shuffles))
        Needed.of(*Shuffle);
  }

  Version plan(const Stretch &Code, bool IsFullWave, bool TestsAlignment);
  /// The best version that needs a test, if it beats the one in \p Part.
  std::optional<Version> improve(const ShufflePlan::Part &Part);
  ArrayRef<Instruction *> ids() const { return Values.ids(); }

private:
  unsigned costOfIndex(Instruction &Shuffle) const;
  std::optional<LaneCode> planVote(const Ladder &Found) const;
  bool liesWithin(const Ladder &Found, const Stretch &Code) const;
  std::optional<Rewrite> planLadder(Instruction &First, const Stretch &Code,
                                    bool IsFullWave);
  void addMove(Instruction &Shuffle, Version &Result);

  const IdiomContext &C;
  Shuffler &Shuffles;
  bool IsAligned;
  LaneValues Values;
  NeededLanes Needed;
};
} // namespace

/// Its share, if others use the index too.
unsigned ShufflePlanner::costOfIndex(Instruction &Shuffle) const {
  constexpr unsigned Many = 8;
  auto *Index = dyn_cast<Instruction>(Shuffles.indexOf(Shuffle));
  if (!Index || !C.areInOneLoop(*Index, Shuffle) || Index->hasNUsesOrMore(Many))
    return 0;
  return sizeOfTree(Index) / Index->getNumUses();
}

/// A reduction of truth values is a count of them.
std::optional<LaneCode> ShufflePlanner::planVote(const Ladder &Found) const {
  Value *Truth;
  if (Found.Shape.Kind != LadderShape::Reduction ||
      Found.Shape.Size != C.Wave.size() ||
      !match(Shuffles.dataOf(*Found.Steps.front())->get(),
             m_ZExt(m_Value(Truth))) ||
      !Truth->getType()->isIntegerTy(1))
    return std::nullopt;
  return LaneCode{
      2, "a vote",
      [&B = C.B, &Wave = C.Wave, &Shuffles = Shuffles,
       Op = Found.Shape.Op](Value *V) {
        Value *All = Constant::getAllOnesValue(B.getIntNTy(Wave.size()));
        Value *Votes =
            Wave.ballot({All, true, Wave.size()}, B.CreateIsNotNull(V));
        if (!isIdempotent(Op)) {
          V = countBits(B, Votes);
          return Shuffles.hide(Op == Combiner::Xor ? B.CreateAnd(V, 1) : V);
        }
        bool NeedsAll =
            is_contained({Combiner::And, Combiner::SMin, Combiner::UMin}, Op);
        V = NeedsAll ? B.CreateICmpEQ(Votes, All) : B.CreateIsNotNull(Votes);
        return Shuffles.hide(B.CreateZExt(V, B.getInt32Ty()));
      }};
}

/// The last steps may have sunk below the stretch, if they can be moved back.
bool ShufflePlanner::liesWithin(const Ladder &Found,
                                const Stretch &Code) const {
  return all_of(Found.Steps, [&](Instruction *Step) {
    if (Shuffles.dataOf(*Step))
      return is_contained(Code.Shuffles, Step);
    return !isa<SelectInst>(Step) || C.get<DominatorTreeAnalysis>().dominates(
                                         Step->getOperand(0), Code.End);
  });
}

std::optional<Rewrite> ShufflePlanner::planLadder(Instruction &First,
                                                  const Stretch &Code,
                                                  bool IsFullWave) {
  if (!Code.End || (!IsFullWave && !C.isReachedByAll(*First.getParent())))
    return std::nullopt;
  std::optional<Ladder> Found = findLadder(First, Shuffles, Values, Needed);
  if (!Found || !liesWithin(*Found, Code))
    return std::nullopt;
  // The lanes that a short wave lacks are its last, so a ladder that only ever
  // reads downwards does not miss them.
  auto ReadsDownwards = [&](Instruction *Step) {
    if (!Shuffles.dataOf(*Step))
      return true;
    std::optional<LaneSources> Sources =
        Values.sourcesOf(*Step, Needed.of(*Step));
    return Sources && all_of(enumerate(*Sources), [](auto Read) {
             return Read.value() <= static_cast<int8_t>(Read.index());
           });
  };
  if (!IsFullWave && (Found->Shape.Kind != LadderShape::Scan ||
                      !all_of(Found->Steps, ReadsDownwards)))
    return std::nullopt;
  std::optional<LaneCode> Whole = planVote(*Found);
  if (!Whole)
    Whole = Shuffles.planLadder(Found->Shape);
  if (!Whole)
    return std::nullopt;
  // Unlike its operations, a ladder's selects have nothing in their place.
  Whole->Cost -= std::min<unsigned>(
      Whole->Cost, count_if(Found->Steps, IsaPred<SelectInst>));
  return Rewrite{std::move(Found->Steps), std::move(*Whole)};
}

void ShufflePlanner::addMove(Instruction &Shuffle, Version &Result) {
  unsigned CostOfIndex = costOfIndex(Shuffle),
           Cost = Shuffler::GeneralCost + CostOfIndex;
  auto Keep = [&](StringRef Reason) {
    Result.Cost += Cost;
    ++Result.Waits;
    Result.Kept.emplace_back(&Shuffle, Reason);
  };
  std::optional<LaneSources> Sources =
      Values.sourcesOf(Shuffle, Needed.of(Shuffle));
  if (!Sources)
    return Keep("its source lane is not known at compile time");

  const UniformityInfo &Uniformity = C.get<UniformityInfoAnalysis>();
  auto IsUniform = [&](const Value *V) { return Uniformity.isUniform(V); };
  Value *Data = *Shuffles.dataOf(Shuffle);
  match(Data, m_BitCast(m_Value(Data)));
  bool IsFresh = isa<Instruction>(Data) && !IsUniform(Data) &&
                 cast<Instruction>(Data)->getParent() == Shuffle.getParent();
  LaneMask Active = Result.NeedsFullWave
                        ? Values.allLanes()
                        : C.isReachedByAll(*Shuffle.getParent());
  std::optional<LaneCode> Move =
      Shuffles.planMove({std::move(*Sources), Active, IsFresh,
                         Shuffles.mayFuse(Shuffle, IsUniform), CostOfIndex});
  if (!Move || Move->Cost > Cost)
    return Keep("no cheaper move is exact for the lanes that are read");
  Result.Cost += Move->Cost;
  Result.Waits += Move->Waits;
  Result.Rewrites.push_back({{&Shuffle}, std::move(*Move)});
}

Version ShufflePlanner::plan(const Stretch &Code, bool IsFullWave,
                             bool TestsAlignment) {
  Version Result;
  Result.NeedsAlignment = TestsAlignment;
  Result.NeedsFullWave = IsFullWave;
  if (TestsAlignment || IsFullWave)
    Result.Cost =
        TestsAlignment ? AlignmentTestCost + IsFullWave : FullWaveTestCost;
  SmallPtrSet<Instruction *, 16> InLadders;
  auto IsTaken = [&](Instruction *I) { return InLadders.contains(I); };
  for (Instruction *Shuffle : Code.Shuffles) {
    if (IsTaken(Shuffle))
      continue;
    std::optional<Rewrite> Whole = planLadder(*Shuffle, Code, IsFullWave);
    if (!Whole || any_of(Whole->Steps, IsTaken)) {
      addMove(*Shuffle, Result);
      continue;
    }
    InLadders.insert(Whole->Steps.begin(), Whole->Steps.end());
    Result.Cost += Whole->Code.Cost;
    Result.Rewrites.push_back(std::move(*Whole));
  }
  return Result;
}

/// Even if each shuffle came to one instruction, the test might cost more.
static bool mayGainByAlignment(const ShufflePlan::Part &Part) {
  return Part.Code.End &&
         Part.General.Cost > Part.Code.Shuffles.size() + AlignmentTestCost;
}

std::optional<Version> ShufflePlanner::improve(const ShufflePlan::Part &Part) {
  std::optional<Version> Best;
  if (!Part.Code.End || isSeldomRun(*Part.Code.End->getParent()))
    return Best;
  unsigned Lowest = Part.Fast ? Part.Fast->Cost : Part.General.Cost;
  for (bool IsFullWave : {false, true}) {
    if (!IsFullWave && !(IsAligned && C.Target.runsInLockStep()))
      continue;
    Version Tried = plan(Part.Code, IsFullWave, IsAligned);
    // Fewer waits alone do not pay for the test: other waves may hide them.
    if (Tried.Cost < Lowest && Tried.length() <= Part.General.length()) {
      Lowest = Tried.Cost;
      Best = std::move(Tried);
    }
  }
  return Best;
}

/// Whether the branch to \p Block has shown that rows fill whole runs of lanes.
static bool isKnownToHold(Alignment Assumed, BasicBlock &Block,
                          const Shuffler &Shuffles) {
  const BasicBlock *From = Block.getSinglePredecessor();
  Value *Size;
  const APInt *Length;
  return From && Shuffles.isLocalIdX(*Assumed.Id) &&
         match(From->getTerminator(),
               m_Br(m_SpecificICmp(ICmpInst::ICMP_EQ, m_Value(Size),
                                   m_APInt(Length)),
                    m_SpecificBB(&Block), m_BasicBlock())) &&
         Shuffles.isSizeX(*Size) && Length->countr_zero() >= Assumed.Bits;
}

static unsigned costOf(const ShufflePlan &Plan) {
  unsigned Cost = 0;
  for (const ShufflePlan::Part &Part : Plan.Parts)
    Cost += Part.Fast ? Part.Fast->Cost : Part.General.Cost;
  return Cost;
}

ShufflePlan wavelower::planShuffles(const IdiomContext &C, Shuffler &Shuffles) {
  ShufflePlan Exact;
  for (Stretch &Code : findStretches(C.F, Shuffles))
    Exact.Parts.push_back({std::move(Code), {}, {}});
  if (Exact.Parts.empty())
    return Exact;
  ShufflePlanner Unassuming(C, Shuffles, Exact, {});
  for (ShufflePlan::Part &Part : Exact.Parts) {
    Part.General = Unassuming.plan(Part.Code, /*IsFullWave=*/false,
                                   /*TestsAlignment=*/false);
    Part.Fast = Unassuming.improve(Part);
  }
  if (none_of(Exact.Parts, mayGainByAlignment))
    return Exact;

  auto Assuming = [&](Alignment Assumed) {
    ShufflePlan Plan = Exact;
    Plan.Assumed = Assumed;
    ShufflePlanner Aligned(C, Shuffles, Plan, Assumed);
    for (ShufflePlan::Part &Part : Plan.Parts) {
      if (isKnownToHold(Assumed, *Part.Code.Shuffles.front()->getParent(),
                        Shuffles)) {
        Part.General = Aligned.plan(Part.Code, /*IsFullWave=*/false,
                                    /*TestsAlignment=*/false);
        Part.Fast.reset();
        Part.Fast = Aligned.improve(Part);
      } else if (std::optional<Version> Better = Aligned.improve(Part)) {
        Part.Fast = std::move(Better);
      }
    }
    return Plan;
  };
  ShufflePlan Best = Exact;
  SmallVector<Instruction *> Ids(Unassuming.ids());
  // X itself is the cheapest to test.
  auto *X = find_if(Ids, [&](Value *Id) { return Shuffles.isLocalIdX(*Id); });
  if (X != Ids.end())
    std::swap(*X, Ids.front());
  for (Instruction *Id : ArrayRef(Ids).take_front(MaxIdsTried))
    if (canComputeAnywhere(Id, Shuffles))
      if (ShufflePlan Plan = Assuming({Id, Log2_32(C.Wave.size())});
          costOf(Plan) < costOf(Best))
        Best = std::move(Plan);

  // The fewer bits are assumed, the more shapes pass the test.
  while (Best.Assumed.Bits > 1) {
    ShufflePlan Plan = Assuming({Best.Assumed.Id, Best.Assumed.Bits - 1});
    if (costOf(Plan) > costOf(Best))
      break;
    Best = std::move(Plan);
  }
  return Best;
}
