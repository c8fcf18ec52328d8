//===- Tracer.cpp - Runs a network on terms -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Networks/Tracer.h"
#include "Analysis/GroupUniformity.h"
#include "Idioms/Contraction.h"
#include "Idioms/Networks/SymbolicMemory.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace wavelower;

/// For each work-item. A Blelloch scan of 2,048 takes about a third of it.
constexpr unsigned MaxInstructions = 1500;
constexpr unsigned MaxSteps = 512, MaxOutsideDepth = 6;

StringRef wavelower::obstacleIn(Instruction &I, const Platform &Target) {
  if (isa<PHINode, BranchInst, FenceInst, AssumeInst, NoAliasScopeDeclInst>(
          I) ||
      I.isDebugOrPseudoInst() || Target.asGroupBarrier(I))
    return "";
  if (I.isVolatile() || I.isAtomic())
    return "it has a volatile or atomic access";
  if (isa<LoadInst, StoreInst>(I)) {
    bool MayBeSize = isa<LoadInst>(I) &&
                     Target.isConstantSpace(getLoadStoreAddressSpace(&I));
    return MayBeSize || Access::of(I, Target).isOnlyLocal()
               ? ""
               : "it also accesses other memory";
  }
  if (auto *Call = dyn_cast<CallBase>(&I))
    return isa<IntrinsicInst>(Call) && !Call->isConvergent() &&
                   isSafeToSpeculativelyExecute(Call)
               ? ""
               : "it has a call";
  return I.isTerminator() || I.mayReadOrWriteMemory() || isa<AllocaInst>(I)
             ? "it has a switch or a return"
             : "";
}

/// About how many instructions a wave executes for \p I.
static unsigned costOf(const Instruction &I) {
  if (auto *Branch = dyn_cast<BranchInst>(&I))
    return Branch->isConditional() ? 2 : 0;
  if (isa<LoadInst, StoreInst>(I))
    return 2;
  return !isa<CastInst, GetElementPtrInst, FreezeInst, ExtractElementInst,
              InsertElementInst, AssumeInst>(I);
}

namespace {
/// All work-items go through the code together, as the lanes of one huge wave
/// would. Where a branch depends on data they take both ways, each under a
/// predicate. Those that are elsewhere have the predicate Nothing.
class Tracer {
public:
  Tracer(const IdiomContext &C, ItemValues &Values, GroupUniformity &Uniformity,
         const Prelude &Before, Instruction &Begin, TraceNotes &Notes)
      : C(C), Values(Values), Uniformity(Uniformity), Before(Before),
        Notes(Notes), Loops(C.get<LoopAnalysis>()), Memory(Net, Before),
        Outer(Loops.getLoopFor(Begin.getParent())), Items(Values.items()),
        True(Term::shared(C.B.getTrue())), False(Term::shared(C.B.getFalse())),
        Predicate(Items, True) {
    Net.Begin = &Begin;
    for (BasicBlock *Block : ReversePostOrderTraversal(&C.F))
      Order.try_emplace(Block, Order.size());
  }

  /// It succeeds only by reaching \p End.
  Error runUntil(Instruction *End);
  Instruction *bestEnd() const { return Net.End; }
  Network take() { return std::move(Net); }

private:
  /// The work-items that are waiting to run a block.
  struct Arrival {
    Terms Predicate;
    SmallVector<Terms, 2> Phis;
  };

  Terms valueOf(Use &U, unsigned Depth = 0);
  Terms valueFromOutside(Use &U, unsigned Depth);
  Terms compute(Instruction *I, Type *Ty, SmallVector<Terms, 3> Operands,
                const Terms &Active);
  Terms select(Type *Ty, const Terms &Condition, Terms IfTrue, Terms IfFalse);
  void define(Instruction &I, const Terms &Result);

  Error execute(Instruction &I);
  Expected<std::vector<int>> access(Instruction &I);
  Error load(LoadInst &Load);
  Error store(StoreInst &Store);
  Error branch(BranchInst &Branch);
  Error follow(BasicBlock &From, BasicBlock &To, const Terms &Taking);
  Instruction *enterNextBlock();

  bool areAllHere() const {
    return Waiting.empty() && count(Predicate, True) == Items;
  }
  void considerEnding(Instruction &At);
  void charge(unsigned Cost);
  Error failOn(Term Unknown, const char *Reason);
  Error failOnAddress(Value *Pointer, unsigned Item);

  const IdiomContext &C;
  ItemValues &Values;
  GroupUniformity &Uniformity;
  const Prelude &Before;
  TraceNotes &Notes;
  const LoopInfo &Loops;
  Network Net;
  SymbolicMemory Memory;
  Seams Fusions;
  const Loop *Outer;
  unsigned Items;
  Term True, False;

  Terms Predicate;
  DenseMap<const BasicBlock *, unsigned> Order;
  MapVector<BasicBlock *, Arrival> Waiting;
  /// The predicate with which each work-item last ran each block.
  DenseMap<const BasicBlock *, Terms> LastPredicates;
  DenseMap<Value *, Terms> FromOutside;
  /// How many work-items made the last store.
  unsigned Storers = 0;
  bool HasUnsharedStore = false, HasNews = false;
};
} // namespace

/// Looks for a number that the whole launch shares behind \p Unknown.
Error Tracer::failOn(Term Unknown, const char *Reason) {
  SmallVector<Term> Pending{Unknown};
  for (unsigned Left = 32; Left && !Pending.empty(); --Left) {
    Term T = Pending.pop_back_val();
    if (T.Kind == Term::Result)
      for (const Terms &Operand : Net.Steps[T.Step].Operands)
        Pending.push_back(Operand[T.Number]);
    if (T.Kind != Term::Shared || !T.V->getType()->isIntegerTy() || T.integer())
      continue;
    if (isa<Argument>(T.V))
      Notes.ToGuess = T.V;
    else if (isa<BinaryOperator, CastInst, ICmpInst, SelectInst, FreezeInst>(
                 T.V))
      for (Value *Operand : cast<User>(T.V)->operands())
        Pending.push_back(Term::shared(Operand));
  }
  return createStringError(Reason);
}

Error Tracer::failOnAddress(Value *Pointer, unsigned Item) {
  Term Index;
  while (auto *Step = dyn_cast<GetElementPtrInst>(Pointer)) {
    for (Use &Operand : Step->indices())
      if (Term T = valueOf(Operand)[Item]; !T.integer())
        Index = T;
    Pointer = Step->getPointerOperand();
  }
  return failOn(Index, "an address does not follow from the local id");
}

Terms Tracer::valueFromOutside(Use &U, unsigned Depth) {
  Terms Known = Values.of(U);
  auto IsOpaque = [](Term T) { return T.Kind == Term::Opaque; };
  if (none_of(Known, IsOpaque))
    return Known;
  bool IsUniform = Uniformity.isUniform(U);
  if (U->getType()->isFPOrFPVectorTy())
    (IsUniform ? Net.SharedFloats : Net.OwnFloats).push_back(U);
  if (IsUniform) {
    replace(Known, Term::opaque(U), Term::shared(U));
    return Known;
  }

  if (StoreInst *Store = Before.storeOf(U))
    if (auto Cells = expectedToOptional(
            Memory.cellsAt(*Store, Values.of(Store->getPointerOperand())))) {
      for (auto [T, Index] : zip_equal(Known, *Cells))
        T = Net.Cells[Index].Initial;
      return Known;
    }

  // Another work-item can compute it again, unless its operands have changed.
  auto *I = dyn_cast<Instruction>(U);
  if (!I || Depth == MaxOutsideDepth ||
      !isa<BinaryOperator, CastInst, ICmpInst, SelectInst, MinMaxIntrinsic>(
          I) ||
      !all_of(inputsOf(*I),
              [](Value *V) { return V->getType()->isIntegerTy(); }))
    return Known;
  if (Loop *Around = Loops.getLoopFor(I->getParent());
      Around && !Around->contains(Net.Begin))
    return Known;
  SmallVector<Terms, 3> Operands;
  for (Use &Input : inputsOf(*I))
    Operands.push_back(valueOf(Input, Depth + 1));
  return compute(I, I->getType(), std::move(Operands), Terms(Items, True));
}

Terms Tracer::valueOf(Use &U, unsigned Depth) {
  for (DenseMap<Value *, Terms> *Map : {&Net.Values, &FromOutside})
    if (auto Known = Map->find(U); Known != Map->end())
      return Known->second;
  Terms Found = valueFromOutside(U, Depth);
  return FromOutside[U] = std::move(Found);
}

/// \p I is null for a select.
Terms Tracer::compute(Instruction *I, Type *Ty, SmallVector<Terms, 3> Operands,
                      const Terms &Active) {
  auto Fold = [&](ArrayRef<Term> In) -> std::optional<Term> {
    if (I)
      return Values.fold(*I, In);
    if (!In[0] || In[0].integer())
      return In[In[0].is(true) ? 1 : 2];
    if (In[1] == True && In[2] == False)
      return In[0];
    if (!In[1] || !In[2] || In[1] == In[2])
      return In[In[1] ? 1 : 2];
    return std::nullopt;
  };
  // One lane will compute it for others, whether they would have or not.
  bool CanDelegate = Ty->isSingleValueType() && Net.Steps.size() < MaxSteps &&
                     (!I || (isSafeToSpeculativelyExecute(I) &&
                             !I->mayReadFromMemory() && !Operands.empty()));

  Terms Result(Items);
  SmallVector<Term, 3> In(Operands.size());
  std::optional<Term> Folded;
  bool IsFirst = true, IsStep = false;
  for (unsigned Item : seq(Items)) {
    if (!Active[Item])
      continue;
    bool IsAsBefore = !std::exchange(IsFirst, false), IsKnown = CanDelegate;
    for (auto [T, Operand] : zip_equal(In, Operands)) {
      IsAsBefore &= std::exchange(T, Operand[Item]) == Operand[Item];
      IsKnown &= T.Kind != Term::Opaque && T.Kind != Term::Address;
    }
    if (!IsAsBefore)
      Folded = Fold(In);
    IsStep |= !Folded && IsKnown;
    Result[Item] = Folded    ? *Folded
                   : IsKnown ? Term::result(Net.Steps.size(), Item)
                             : Term::opaque(nullptr);
  }
  if (IsStep)
    Net.Steps.push_back({I, Ty, std::move(Operands), std::vector(Items, -1)});
  return Result;
}

Terms Tracer::select(Type *Ty, const Terms &Condition, Terms IfTrue,
                     Terms IfFalse) {
  return compute(nullptr, Ty,
                 {Condition, std::move(IfTrue), std::move(IfFalse)},
                 Terms(Items, True));
}

void Tracer::define(Instruction &I, const Terms &Result) {
  Terms &Known = Net.Values[&I];
  Known.resize(Items);
  for (unsigned Item : seq(Items))
    if (Predicate[Item])
      Known[Item] = Result[Item];
}

Expected<std::vector<int>> Tracer::access(Instruction &I) {
  bool Writes = isa<StoreInst>(I);
  Terms Addresses = valueOf(I.getOperandUse(Writes));
  for (auto [At, Runs] : zip_equal(Addresses, Predicate))
    if (!Runs)
      At = Term();
    else if (At.Kind != Term::Address)
      return failOnAddress(I.getOperandUse(Writes), &At - Addresses.data());

  Expected<std::vector<int>> Cells = Memory.cellsAt(I, Addresses);
  if (!Cells)
    return Cells;
  for (auto [Item, Index] : enumerate(*Cells)) {
    if (Index < 0)
      continue;
    if (!Memory.touch(Index, Item, Writes))
      return failOn(Predicate[Item],
                    "work-items may race between its barriers");
    bool IsSure = Predicate[Item] == True;
    if (IsSure)
      Memory.confirm(Index);
    Cell &Touched = Net.Cells[Index];
    Touched.IsRead |= !Touched.IsWritten && !(Writes && IsSure);
  }
  return Cells;
}

Error Tracer::load(LoadInst &Load) {
  Expected<std::vector<int>> Cells = access(Load);
  if (!Cells)
    return Cells.takeError();
  Terms Result(Items);
  for (auto [T, Index] : zip_equal(Result, *Cells)) {
    if (Index < 0)
      continue;
    T = Net.Cells[Index].Final;
    // Other terms get their type when they are emitted.
    if (T.Kind == Term::Shared && isa<Constant>(T.V))
      T.V = ConstantFoldCastOperand(Instruction::BitCast, cast<Constant>(T.V),
                                    Load.getType(), Load.getDataLayout());
  }
  define(Load, Result);
  return Error::success();
}

Error Tracer::store(StoreInst &Store) {
  // After a tree has narrowed, a store by all is the input of another.
  unsigned Count = Items - count(Predicate, Term());
  if (unsigned Last = std::exchange(Storers, Count);
      Count == Items && Last && 4 * Last < Items && Net.Barriers > 2)
    return createStringError("");

  Expected<std::vector<int>> Cells = access(Store);
  if (!Cells)
    return Cells.takeError();
  Terms Old(Items);
  for (auto [T, Index] : zip_equal(Old, *Cells))
    if (Index >= 0)
      T = Net.Cells[Index].Final;
  Terms New = select(Store.getValueOperand()->getType(), Predicate,
                     valueOf(Store.getOperandUse(0)), std::move(Old));
  for (auto [T, Index] : zip_equal(New, *Cells)) {
    if (Index < 0)
      continue;
    if (T.Kind == Term::Opaque)
      return createStringError(
          "it needs a value that only one work-item has, outside local memory");
    Net.Cells[Index].Final = T;
    Net.Cells[Index].IsWritten = true;
    if (T.Kind == Term::Result)
      if (int &First = Net.Steps[T.Step].StoredTo[T.Number]; First < 0)
        First = Index;
  }
  HasUnsharedStore = HasNews = true;
  return Error::success();
}

Error Tracer::follow(BasicBlock &From, BasicBlock &To, const Terms &Taking) {
  if (count(Taking, Term()) == Items)
    return Error::success();
  if (Outer && (&To == Outer->getHeader() || !Outer->contains(&To)))
    return createStringError("");
  if (Order.at(&To) <= Order.at(&From))
    for (Term T : Taking)
      if (T && T != True)
        return failOn(T, "the number of its steps is not known");

  auto [Entry, IsFirst] = Waiting.insert({&To, {Taking, {}}});
  Arrival &There = Entry->second;
  for (auto [Index, Phi] : enumerate(To.phis())) {
    Terms Incoming = valueOf(Phi.getOperandUse(Phi.getBasicBlockIndex(&From)));
    for (auto [T, Takes] : zip_equal(Incoming, Taking))
      T = Takes ? T : Term();
    if (IsFirst)
      There.Phis.push_back(std::move(Incoming));
    else
      There.Phis[Index] = select(Phi.getType(), Taking, std::move(Incoming),
                                 std::move(There.Phis[Index]));
  }
  if (IsFirst)
    return Error::success();
  // Nothing must not pass for true.
  Terms Either = Taking;
  for (auto [T, Earlier] : zip_equal(Either, There.Predicate))
    if (!Earlier)
      Earlier = std::exchange(T, Term());
  There.Predicate = select(C.B.getInt1Ty(), Either, Terms(Items, True),
                           std::move(There.Predicate));
  return Error::success();
}

Error Tracer::branch(BranchInst &Branch) {
  BasicBlock &From = *Branch.getParent();
  if (Branch.isUnconditional())
    return follow(From, *Branch.getSuccessor(0), Predicate);

  Terms Condition = valueOf(Branch.getOperandUse(0));
  for (auto [T, Runs] : zip_equal(Condition, Predicate))
    if (Runs && (!T || T.Kind == Term::Opaque))
      return createStringError("a branch depends on a value that only one "
                               "work-item has, outside local memory");
  Terms Never(Items, False);
  for (bool Truth : {true, false}) {
    Terms Holds =
        Truth ? Condition
              : compute(nullptr, C.B.getInt1Ty(),
                        {Condition, Never, Terms(Items, True)}, Predicate);
    Terms Taking = select(C.B.getInt1Ty(), Predicate, std::move(Holds), Never);
    replace(Taking, False, Term());
    if (Error Failure = follow(From, *Branch.getSuccessor(!Truth), Taking))
      return Failure;
  }
  return Error::success();
}

/// A loop runs to its end before anything after it.
Instruction *Tracer::enterNextBlock() {
  auto *Next = min_element(Waiting, [&](const auto &A, const auto &B) {
    return std::pair(Loops.getLoopDepth(B.first), Order.at(A.first)) <
           std::pair(Loops.getLoopDepth(A.first), Order.at(B.first));
  });
  auto [Block, Arrived] = std::move(*Next);
  Waiting.erase(Next);
  Predicate = std::move(Arrived.Predicate);

  // Where the ways meet again, the predicate is the one from before they
  // parted.
  BasicBlock *Fork =
      C.get<DominatorTreeAnalysis>()[Block]->getIDom()->getBlock();
  if (auto Earlier = LastPredicates.find(Fork);
      Earlier != LastPredicates.end() &&
      Loops.getLoopFor(Fork) == Loops.getLoopFor(Block) &&
      C.get<PostDominatorTreeAnalysis>().dominates(Block, Fork))
    for (auto [T, AtFork] : zip_equal(Predicate, Earlier->second))
      T = T ? AtFork : T;
  if (Waiting.empty() && !is_contained(Predicate, Term()))
    Predicate.assign(Items, True);

  for (auto [Phi, Incoming] : zip_equal(Block->phis(), Arrived.Phis))
    define(Phi, Incoming);
  return &*Block->getFirstNonPHIIt();
}

void Tracer::charge(unsigned Cost) {
  Notes.Effort += Items;
  for (unsigned First = 0; First < Items; First += C.Wave.size())
    if (any_of(ArrayRef(Predicate).drop_front(First).take_front(C.Wave.size()),
               [](Term T) { return bool(T); })) {
      Net.Work += Cost;
      Net.Latency += First == 0 ? Cost : 0;
    }
}

Error Tracer::execute(Instruction &I) {
  if (StringRef Obstacle = obstacleIn(I, C.Target); !Obstacle.empty())
    return createStringError(Obstacle);
  charge(costOf(I));

  if (auto *Branch = dyn_cast<BranchInst>(&I)) {
    Terms &Last = LastPredicates[I.getParent()];
    Last.resize(Items);
    for (auto [Then, Now] : zip_equal(Last, Predicate))
      Then = Now ? Now : Then;
    return branch(*Branch);
  }
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return store(*Store);
  if (auto *Load = dyn_cast<LoadInst>(&I);
      Load && !C.Target.isConstantSpace(Load->getPointerAddressSpace()))
    return load(*Load);

  if (auto *Fence = dyn_cast<FenceInst>(&I)) {
    Net.Fences.push_back(Fence);
  } else if (C.Target.asGroupBarrier(I)) {
    if (!areAllHere())
      return failOn(*find_if_not(ArrayRef(Predicate).drop_back(),
                                 [&](Term T) { return T == True; }),
                    "the number of its steps is not known");
    Memory.passBarrier();
    ++Net.Barriers;
    HasNews |= std::exchange(HasUnsharedStore, false);
  } else if (!I.getType()->isVoidTy()) {
    SmallVector<Terms, 3> Operands;
    for (Use &Input : inputsOf(I))
      Operands.push_back(valueOf(Input));
    std::optional<Terms> Known = Values.ofLaunchData(I);
    define(I, Known ? *Known
                    : compute(&I, I.getType(), std::move(Operands), Predicate));
  }
  return Error::success();
}

/// The best end is the first after the barrier that follows the last store.
void Tracer::considerEnding(Instruction &At) {
  if (!HasNews || isa<FenceInst>(At) || Net.Barriers < 2 ||
      Loops.getLoopFor(At.getParent()) != Outer || !areAllHere() ||
      !Fusions.canSplitBefore(At))
    return;
  Net.End = &At;
  HasNews = false;
}

Error Tracer::runUntil(Instruction *End) {
  Instruction *I = Net.Begin;
  for (unsigned Left = MaxInstructions; Left; --Left) {
    if (I == End && areAllHere()) {
      Net.End = End;
      return Memory.finish();
    }
    considerEnding(*I);
    if (Error Failure = execute(*I))
      return Failure;
    I = I->isTerminator() ? enterNextBlock() : I->getNextNode();
  }
  return createStringError("it is too long");
}

std::optional<Network>
wavelower::traceNetwork(const IdiomContext &C, ItemValues &Values,
                        GroupUniformity &Uniformity, Instruction &Begin,
                        Instruction *End, TraceNotes &Notes) {
  Prelude Before(C, Values, Begin);
  if (!End) {
    Tracer Scout(C, Values, Uniformity, Before, Begin, Notes);
    Notes.Obstacle = toString(Scout.runUntil(nullptr));
    End = Scout.bestEnd();
    if (!End)
      return std::nullopt;
  }
  Tracer Run(C, Values, Uniformity, Before, Begin, Notes);
  if (Error Failure = Run.runUntil(End)) {
    Notes.Obstacle = toString(std::move(Failure));
    return std::nullopt;
  }
  return Run.take();
}
