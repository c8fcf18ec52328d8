//===- Aftermath.cpp - What the code after a network needs of it ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Networks/Aftermath.h"
#include "Analysis/GroupUniformity.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace wavelower;

constexpr unsigned MaxAccesses = 128, MaxChainDepth = 6;

namespace {
class AftermathAnalyzer {
public:
  AftermathAnalyzer(const IdiomContext &C, const Network &Net,
                    ItemValues &Values, GroupUniformity &Uniformity)
      : C(C), Net(Net), Values(Values), Uniformity(Uniformity),
        Dominators(C.get<DominatorTreeAnalysis>()) {}

  Aftermath run();

private:
  /// What an instruction does to the network's arrays.
  struct Footprint {
    Access Effect;
    std::vector<Span> Spans;
    BitVector Read, Overwritten;
  };

  SmallVector<Instruction *> definitionsAtEnd() const;
  SmallVector<const Use *> usesAfterEnd(Instruction &I) const;
  bool hoist(Value *V, unsigned Depth);
  BitVector mayNeed(const Use &U, unsigned Depth);
  void findLiveValues();
  const Footprint *footprintOf(Instruction &I);
  void findLiveCells();
  void findNextAccesses();

  const IdiomContext &C;
  const Network &Net;
  ItemValues &Values;
  GroupUniformity &Uniformity;
  const DominatorTree &Dominators;
  std::map<Instruction *, Footprint> Footprints;
  Aftermath Found;
};
} // namespace

/// Only what dominates the end can be live there, and all of that has run.
SmallVector<Instruction *> AftermathAnalyzer::definitionsAtEnd() const {
  SmallVector<Instruction *> Definitions;
  for (Instruction *I = Net.End; I != Found.HoistPoint;) {
    BasicBlock *Block = I->getParent();
    I = I->getPrevNode()
            ? I->getPrevNode()
            : Dominators[Block]->getIDom()->getBlock()->getTerminator();
    if (!I->use_empty())
      Definitions.push_back(I);
  }
  return Definitions;
}

static const Instruction &placeOf(const Use &U) {
  auto *Phi = dyn_cast<PHINode>(U.getUser());
  return Phi ? *Phi->getIncomingBlock(U)->getTerminator()
             : *cast<Instruction>(U.getUser());
}

/// Those from which the end can be reached backwards without passing \p I.
SmallVector<const Use *> AftermathAnalyzer::usesAfterEnd(Instruction &I) const {
  const BasicBlock *Own = I.getParent(), *Last = Net.End->getParent();
  SmallVector<const Use *> Uses;
  for (const Use &U : I.uses()) {
    const Instruction &At = placeOf(U);
    if (At.getParent() == Last && !At.comesBefore(Net.End)) {
      Uses.push_back(&U);
      continue;
    }
    SetVector<const BasicBlock *> Above;
    Above.insert(At.getParent());
    for (size_t Next = 0; Next < Above.size(); ++Next) {
      if (Above[Next] == Own)
        continue;
      if (is_contained(predecessors(Above[Next]), Last)) {
        Uses.push_back(&U);
        break;
      }
      Above.insert(pred_begin(Above[Next]), pred_end(Above[Next]));
    }
  }
  return Uses;
}

/// A float operation stays, since its block decides what it is fused with.
bool AftermathAnalyzer::hoist(Value *V, unsigned Depth) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || Found.Hoisted.contains(I) ||
      Dominators.dominates(I, Found.HoistPoint))
    return true;
  if (Depth == MaxChainDepth || isa<PHINode>(I) ||
      I->getType()->isFPOrFPVectorTy() || !isSafeToSpeculativelyExecute(I) ||
      (I->mayReadFromMemory() &&
       !I->hasMetadata(LLVMContext::MD_invariant_load)) ||
      !all_of(inputsOf(*I),
              [&](Value *Input) { return hoist(Input, Depth + 1); }))
    return false;
  Found.Hoisted.insert(I);
  return true;
}

/// The work-items in which it matters what \p U is.
BitVector AftermathAnalyzer::mayNeed(const Use &U, unsigned Depth) {
  BitVector Items = Values.mayRun(*placeOf(U).getParent());
  auto *User = cast<Instruction>(U.getUser());
  if (Depth == MaxChainDepth || User->hasNUsesOrMore(3) ||
      !(isa<PHINode>(User) || isSafeToSpeculativelyExecute(User)))
    return Items;
  BitVector Later(Items.size());
  for (const Use &Next : User->uses())
    Later |= mayNeed(Next, Depth + 1);
  return Items &= Later;
}

void AftermathAnalyzer::findLiveValues() {
  Found.HoistPoint = Dominators.findNearestCommonDominator(Net.Begin, Net.End);
  SmallVector<Instruction *> Definitions = definitionsAtEnd();
  // Later rounds of a loop may come to the end by another way.
  bool RunsOnce = !C.get<CycleAnalysis>().getCycle(Net.Begin->getParent());
  for (Instruction *I : Definitions)
    if (RunsOnce ||
        Dominators.dominates(Net.Begin->getParent(), I->getParent()))
      Values.bind(I, Net.Values.at(I));

  for (Instruction *I : reverse(Definitions)) {
    SmallVector<const Use *> Uses = usesAfterEnd(*I);
    if (Uses.empty() || hoist(I, 0))
      continue;
    BitVector Needing(Values.items());
    for (const Use *U : Uses)
      Needing |= mayNeed(*U, 0);
    Terms Wanted(Values.items());
    for (unsigned Item : Needing.set_bits())
      Wanted[Item] = Net.Values.at(I)[Item];
    Found.LiveValues.push_back({I, std::move(Wanted)});
  }
}

/// Null if \p I leaves the network's arrays alone.
const AftermathAnalyzer::Footprint *
AftermathAnalyzer::footprintOf(Instruction &I) {
  if (auto Known = Footprints.find(&I); Known != Footprints.end())
    return &Known->second;
  Access Effect = Access::of(I, C.Target);
  if (!Effect.Spaces.Local ||
      (!Effect.Bases.empty() && none_of(Effect.Bases, [&](Value *Base) {
        return Net.Arrays.contains(Base);
      })))
    return nullptr;

  Footprint &Print = Footprints[&I];
  Print.Effect = Effect;
  Print.Spans = Footprints.size() <= MaxAccesses
                    ? spansOf(I, Effect, Values)
                    : std::vector{Span::all(nullptr, Values.items() - 1)};
  Print.Read = Print.Overwritten = BitVector(Net.Cells.size());
  bool Overwrites =
      isa<StoreInst>(I) && Uniformity.isReachedByAll(*I.getParent());
  SmallPtrSet<Value *, 2> WholeArrays;
  for (const Span &Bytes : Print.Spans) {
    if (!Bytes.isExact() && !WholeArrays.insert(Bytes.Base).second)
      continue;
    Net.forEachCellIn(Bytes, [&](unsigned Index) {
      Span Whole = Net.Cells[Index].span();
      if (Effect.Reads)
        Print.Read.set(Index);
      if (Overwrites && Bytes.isExact() && Bytes.Begin <= Whole.Begin &&
          Whole.End <= Bytes.End)
        Print.Overwritten.set(Index);
    });
  }
  return &Print;
}

/// Carries forward the set of cells that may still hold their last values.
void AftermathAnalyzer::findLiveCells() {
  BitVector &Live = Found.LiveCells;
  Live.resize(Net.Cells.size());
  DenseMap<BasicBlock *, BitVector> Seen;
  SmallVector<std::pair<Instruction *, BitVector>> Pending{
      {Net.End, BitVector(Live.size(), true)}};
  while (!Pending.empty()) {
    auto [From, Intact] = Pending.pop_back_val();
    for (Instruction *I = From; I && Intact.any(); I = I->getNextNode()) {
      if (I == Net.Begin) {
        for (unsigned Index : Intact.set_bits())
          if (Net.Cells[Index].IsRead)
            Live.set(Index);
        Intact.reset();
      } else if (const Footprint *Print = footprintOf(*I)) {
        BitVector Read = Print->Read;
        Live |= Read &= Intact;
        Intact.reset(Print->Overwritten);
      }
    }
    for (BasicBlock *Next : successors(From->getParent()))
      if (BitVector &Known = Seen[Next]; Intact.test(Known))
        Pending.emplace_back(&Next->front(), Known |= Intact);
  }
}

void AftermathAnalyzer::findNextAccesses() {
  auto Visit = [&](Instruction &I) {
    std::optional<FencedSpaces> Ordered = C.Target.asGroupBarrier(I);
    if (&I == Net.Begin && !Net.Publications.empty() &&
        !Net.BarriersBeforePublishing)
      Found.NextWrites.push_back(Span::all(nullptr, Values.items() - 1));
    if (&I == Net.Begin || (Ordered && Ordered->Local))
      return false;
    if (const Footprint *Print = footprintOf(I))
      append_range(Print->Effect.Writes ? Found.NextWrites : Found.NextReads,
                   Print->Spans);
    return true;
  };
  if (Visit(*Net.End) && !walkFrom(*Net.End, Direction::Forward, Visit))
    Found.NextWrites.push_back(Span::all(nullptr, Values.items() - 1));
}

Aftermath AftermathAnalyzer::run() {
  findLiveValues();
  findLiveCells();
  findNextAccesses();
  return std::move(Found);
}

Aftermath wavelower::analyzeAftermath(const IdiomContext &C, const Network &Net,
                                      ItemValues &Values,
                                      GroupUniformity &Uniformity) {
  return AftermathAnalyzer(C, Net, Values, Uniformity).run();
}
