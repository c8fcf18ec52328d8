//===- Shuffles.cpp - Carrying out a plan for the shuffles ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Idioms.h"
#include "Idioms/ShufflePlan.h"
#include "Idioms/Steps.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace wavelower;

#define DEBUG_TYPE "wave-lower"

STATISTIC(NumShuffles, "Number of shuffles and ladders rewritten");
STATISTIC(NumFastVersions, "Number of stretches put behind a run-time test");

using InstructionSet = SmallPtrSet<Instruction *, 32>;

/// comesBefore() would number the whole block again after each insertion.
static InstructionSet instructionsOf(const Stretch &Code) {
  auto Inside = make_pointer_range(
      make_range(Code.Begin->getIterator(), Code.End->getIterator()));
  return {Inside.begin(), Inside.end()};
}

static bool testsAlignment(const ShufflePlan::Part &Part) {
  return Part.Fast && Part.Fast->NeedsAlignment;
}

namespace {
/// A shuffle that stays in the code that runs if a test fails.
struct Fallback {
  Instruction *Shuffle;
  const Value *Test, *FormerIndex;
};

class ShuffleRewriter {
public:
  ShuffleRewriter(const IdiomContext &C, Shuffler &Shuffles)
      : C(C), B(C.B), Shuffles(Shuffles), Plan(planShuffles(C, Shuffles)) {}

  bool run();

private:
  void report(const Version &Chosen) const;
  void markEnds(Stretch &Code);
  void gatherSteps(const Stretch &Code, const Version &Chosen);
  SmallVector<WeakVH> findStepsToHold() const;
  void hold(Instruction &Step);
  void takeOwnIndices(const Stretch &Code);
  void shareIndices(ArrayRef<Fallback> Fallbacks);
  Instruction *findPlaceToTestAlignment() const;
  bool testLengthOfRows();
  void testAlignment();
  Value *emitTest(const Stretch &Code, const Version &Fast);
  void apply(const Version &Chosen, const ValueToValueMapTy &Copies);

  const IdiomContext &C;
  IRBuilderBase &B;
  Shuffler &Shuffles;
  ShufflePlan Plan;
  Value *IsAligned = nullptr, *AreAllAligned = nullptr;
  /// A block that passes that test has no short wave.
  bool ShowsFullWaves = false;
  /// What each shuffle had before it took its own. Only to be compared.
  DenseMap<const Instruction *, const Value *> FormerIndices;
  SmallVector<WeakTrackingVH> MaybeDead;
};
} // namespace

void ShuffleRewriter::report(const Version &Chosen) const {
  StringRef When;
  if (Chosen.NeedsAlignment || Chosen.NeedsFullWave)
    When = Chosen.NeedsAlignment ? ", after a test of the block's shape"
                                 : ", after a test for a full wave";
  for (const Rewrite &R : Chosen.Rewrites)
    C.reportRewrite(*R.Steps.front(),
                    R.Steps.size() == 1 ? "shuffle" : "ladder of shuffles",
                    R.Code.Name, When);
  for (auto [Shuffle, Reason] : Chosen.Kept)
    C.reportMiss(*Shuffle, "shuffle", Reason);
  NumShuffles += Chosen.Rewrites.size();
}

/// The instructions that are its ends now may be moved or replaced.
void ShuffleRewriter::markEnds(Stretch &Code) {
  for (Instruction **End : {&Code.Begin, &Code.End}) {
    *End = new FreezeInst(B.getTrue(), "", (*End)->getIterator());
    MaybeDead.push_back(*End);
  }
}

/// Brings back the steps of a ladder that have sunk out of its stretch.
void ShuffleRewriter::gatherSteps(const Stretch &Code, const Version &Chosen) {
  InstructionSet Inside = instructionsOf(Code);
  for (const Rewrite &R : Chosen.Rewrites)
    for (Instruction *Step : drop_begin(R.Steps))
      if (Inside.insert(Step).second) {
        Step->dropPoisonGeneratingFlags();
        Step->moveBefore(*Code.End->getParent(), Code.End->getIterator());
      }
}

/// The steps that would sink away from the moves that are to fuse with them.
SmallVector<WeakVH> ShuffleRewriter::findStepsToHold() const {
  SmallVector<WeakVH> Steps;
  Seams Places;
  for (const ShufflePlan::Part &Part : Plan.Parts)
    for (const Rewrite &R : Part.General.Rewrites) {
      // With two versions, a phi holds it.
      if (Part.Fast || !R.Code.Fuses)
        continue;
      Instruction *Step = stepOf(*R.Steps.front());
      auto IsElsewhere = [&](User *U) {
        return cast<Instruction>(U)->getParent() != Step->getParent() &&
               !(isa<PHINode>(U) && Step->getParent()->getSingleSuccessor());
      };
      if (Step->getParent() == R.Steps.front()->getParent() &&
          all_of(Step->users(), IsElsewhere) && !Places.mayBeFused(*Step))
        Steps.push_back(Step);
    }
  return Steps;
}

void ShuffleRewriter::hold(Instruction &Step) {
  SmallVector<Use *> Uses(make_pointer_range(Step.uses()));
  B.SetInsertPoint(Step.getNextNode());
  Value *Held = C.Wave.computeHere(&Step);
  for (Use *U : Uses)
    U->set(Held);
}

/// An index that two stretches shared would be computed on the fast path of the
/// first for the general version of the second.
void ShuffleRewriter::takeOwnIndices(const Stretch &Code) {
  InstructionSet Inside = instructionsOf(Code);
  DenseMap<Value *, Value *> Copies;
  for (Instruction *Shuffle : Code.Shuffles) {
    Use &Index = Shuffles.indexOf(*Shuffle);
    FormerIndices[Shuffle] = Index;
    if (isa<Instruction>(Index))
      MaybeDead.push_back(Index.get());
    B.SetInsertPoint(Shuffle);
    Index = copyIndex(B, Index, Copies, [&](Instruction &I) {
      return !Inside.contains(&I) && C.areInOneLoop(I, *Shuffle);
    });
  }
}

/// A lane that fails a test has failed it in each stretch that it passed on its
/// way, so it still has the indices from those. \p Fallbacks are in the order
/// of execution.
void ShuffleRewriter::shareIndices(ArrayRef<Fallback> Fallbacks) {
  if (Fallbacks.empty())
    return;
  // The blocks have changed.
  DominatorTree Dominators(C.F);
  DenseMap<std::pair<const Value *, const Value *>, PHINode *> Shared;
  for (auto [Shuffle, Test, FormerIndex] : Fallbacks) {
    Use &Index = Shuffles.indexOf(*Shuffle);
    BasicBlock *General = Shuffle->getParent();
    auto *Own = dyn_cast<Instruction>(Index);
    if (!Own || Own->getParent() != General)
      continue;
    PHINode *&Earlier = Shared[{Test, FormerIndex}];
    if (Earlier && Dominators.dominates(Earlier->getParent(), General)) {
      Index = Earlier;
      MaybeDead.push_back(Own);
      continue;
    }
    BasicBlock *Join = General->getSingleSuccessor();
    Earlier = PHINode::Create(Own->getType(), 2, "wave.index", Join->begin());
    for (BasicBlock *From : predecessors(Join))
      Earlier->addIncoming(From == General ? Index.get()
                                           : PoisonValue::get(Own->getType()),
                           From);
    MaybeDead.push_back(Earlier);
  }
}

/// A lane that skips a stretch may read its results in a later one, so the test
/// has to be where the lanes of all those stretches are together, and once.
Instruction *ShuffleRewriter::findPlaceToTestAlignment() const {
  ArrayRef<ShufflePlan::Part> Parts =
      ArrayRef(Plan.Parts).drop_until(testsAlignment);
  const DominatorTree &Dominators = C.get<DominatorTreeAnalysis>();
  Instruction *Place = Parts.front().Code.Begin;
  for (const ShufflePlan::Part &Part : Parts)
    Place = Dominators.findNearestCommonDominator(Place,
                                                  Part.Code.Shuffles.front());
  while (C.get<CycleAnalysis>().getCycle(Place->getParent()))
    Place =
        Dominators[Place->getParent()]->getIDom()->getBlock()->getTerminator();
  return Place;
}

/// X follows the lanes if each row is a whole number of runs. That is the usual
/// case, and takes only scalar instructions if the length is read anyway.
bool ShuffleRewriter::testLengthOfRows() {
  auto Length = find_if(instructions(C.F),
                        [&](Instruction &I) { return Shuffles.isSizeX(I); });
  if (!Shuffles.isLocalIdX(*Plan.Assumed.Id) || Length == inst_end(C.F))
    return false;
  DenseMap<Value *, Value *> Copies;
  Value *Here = copyTree(B, &*Length, Copies, [&](Instruction &I) {
    return !C.get<DominatorTreeAnalysis>().dominates(&I, &*B.GetInsertPoint());
  });
  IsAligned = AreAllAligned = B.CreateIsNull(
      B.CreateAnd(B.CreateZExt(Here, B.getInt32Ty()),
                  maskTrailingOnes<uint32_t>(Plan.Assumed.Bits)));
  MaybeDead.push_back(IsAligned);
  ShowsFullWaves = Plan.Assumed.Bits == Log2_32(C.Wave.size());
  return true;
}

void ShuffleRewriter::testAlignment() {
  B.SetInsertPoint(findPlaceToTestAlignment());
  if (testLengthOfRows())
    return;
  DenseMap<Value *, Value *> Copies;
  Value *Id =
      copyTree(B, Plan.Assumed.Id, Copies, [](Instruction &) { return true; });
  Value *Lane = C.Wave.laneId();
  uint32_t Low = maskTrailingOnes<uint32_t>(Plan.Assumed.Bits);
  if (Low != C.Wave.size() - 1)
    Lane = B.CreateAnd(Lane, Low);
  Id = B.CreateAnd(Id, Low);
  IsAligned = B.CreateICmpEQ(Id, Lane);
  MaybeDead.push_back(IsAligned);
  // Not where it would name lanes that are elsewhere.
  if (C.Target.runsInLockStep()) {
    AreAllAligned = B.CreateIsNull(C.Wave.ballot({}, B.CreateICmpNE(Id, Lane)));
    MaybeDead.push_back(AreAllAligned);
  }
}

Value *ShuffleRewriter::emitTest(const Stretch &Code, const Version &Fast) {
  if (!Fast.NeedsFullWave) {
    assert(AreAllAligned && "only a fold gains where lanes run apart");
    return AreAllAligned;
  }
  if (Fast.NeedsAlignment && ShowsFullWaves &&
      C.isReachedByAll(*Code.Begin->getParent()))
    return AreAllAligned;
  B.SetInsertPoint(Code.Begin);
  Value *All = Constant::getAllOnesValue(B.getIntNTy(C.Wave.size()));
  return B.CreateICmpEQ(
      C.Wave.ballot({All, /*IsPrefix=*/true, C.Wave.size()},
                    Fast.NeedsAlignment ? IsAligned : B.getTrue()),
      All);
}

void ShuffleRewriter::apply(const Version &Chosen,
                            const ValueToValueMapTy &Copies) {
  for (const Rewrite &R : Chosen.Rewrites) {
    SmallVector<Instruction *> Steps;
    for (Instruction *Step : R.Steps)
      Steps.push_back(Copies.empty() ? Step
                                     : cast<Instruction>(Copies.lookup(Step)));
    B.SetInsertPoint(Steps.back());
    Instruction *Before = Steps.back()->getPrevNode();
    Steps.back()->replaceAllUsesWith(
        R.Code.Emit(*Shuffles.dataOf(*Steps.front())));
    // An emitter may compute more than it is asked for.
    for (Instruction *I = Steps.back()->getPrevNode(); I != Before;
         I = I->getPrevNode())
      MaybeDead.push_back(I);
    for (Instruction *Step : reverse(Steps)) {
      for (Value *Operand : Step->operands())
        if (isa<Instruction>(Operand))
          MaybeDead.push_back(Operand);
      Step->eraseFromParent();
    }
  }
}

bool ShuffleRewriter::run() {
  SmallVector<WeakVH> Held = findStepsToHold();
  // First all that leaves the blocks as they are, for the analyses' sake.
  for (ShufflePlan::Part &Part : Plan.Parts)
    if (Part.Code.End)
      markEnds(Part.Code);
  bool Changes = false;
  for (auto &[Code, General, Fast] : Plan.Parts) {
    report(Fast ? *Fast : General);
    Changes |= Fast || !General.Rewrites.empty();
    if (!Code.End)
      continue;
    gatherSteps(Code, General);
    if (Fast) {
      gatherSteps(Code, *Fast);
      takeOwnIndices(Code);
    }
  }
  if (any_of(Plan.Parts, testsAlignment))
    testAlignment();
  SmallVector<Value *> Tests;
  for (auto &[Code, General, Fast] : Plan.Parts)
    Tests.push_back(Fast ? emitTest(Code, *Fast) : nullptr);

  SmallVector<Fallback> Fallbacks;
  // From the back, so that no instruction moves to a new block more than once.
  for (auto [Part, Test] : reverse(zip_equal(Plan.Parts, Tests))) {
    ValueToValueMapTy Copies;
    if (Part.Fast) {
      duplicateUnless(Part.Code, Test, Copies);
      ++NumFastVersions;
      for (Instruction *Shuffle : make_first_range(reverse(Part.General.Kept)))
        Fallbacks.push_back({cast<Instruction>(Copies.lookup(Shuffle)), Test,
                             FormerIndices.lookup(Shuffle)});
    }
    apply(Part.General, Copies);
    if (Part.Fast)
      apply(*Part.Fast, ValueToValueMapTy());
  }
  std::reverse(Fallbacks.begin(), Fallbacks.end());
  shareIndices(Fallbacks);
  for (Value *Step : Held)
    // Unless a whole ladder has taken its place.
    if (Step)
      hold(*cast<Instruction>(Step));
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(MaybeDead);
  return Changes;
}

bool wavelower::rewriteShuffles(const IdiomContext &C, Shuffler &Shuffles) {
  bool Changed = false;
  for (auto *Prepare : {raiseSunkSteps, assumeNoNaNs})
    if (Prepare(C, Shuffles)) {
      C.Analyses.invalidate(C.F, PreservedAnalyses::none());
      Changed = true;
    }
  return ShuffleRewriter(C, Shuffles).run() || Changed;
}
