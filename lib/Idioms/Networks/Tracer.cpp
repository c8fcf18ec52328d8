//===- Tracer.cpp - Runs a network on terms -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Networks/Tracer.h"
#include "Analysis/GroupUniformity.h"
#include "Idioms/Networks/Layout.h"
#include "Idioms/Networks/SymbolicMemory.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace wavelower;

/// For each work-item. A Blelloch scan of 2,048 takes about 600 instructions.
constexpr unsigned MaxTracedInstructions = 800, MaxCells = 12;
constexpr unsigned MaxOutsideDepth = 6, MaxEnds = 3;

StringRef wavelower::obstacleIn(Instruction &I, const Platform &Target) {
  if (isa<PHINode, BranchInst, FenceInst, AssumeInst, NoAliasScopeDeclInst>(
          I) ||
      I.isDebugOrPseudoInst() || isFenceSeparator(I) ||
      Target.asGroupBarrier(I))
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
    return isa<IntrinsicInst>(Call) &&
                   !Call->getCalledFunction()->isConvergent() &&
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
         Instruction &Begin, TraceNotes &Notes)
      : C(C), Values(Values), Uniformity(Uniformity), Before(C, Values, Begin),
        Notes(Notes), Loops(C.get<LoopAnalysis>()), Net(Begin),
        Steps(Net, Values), Memory(Net, Steps, Before, Notes),
        Outer(Loops.getLoopFor(Begin.getParent())), Items(Values.items()),
        True(Term::shared(C.B.getTrue())), False(Term::shared(C.B.getFalse())),
        Predicate(Items, True), Order(layoutOf(C).Order) {}

  /// It succeeds only by reaching \p End.
  Error runUntil(Instruction *End);
  SmallVector<Instruction *> ends() const { return to_vector(reverse(Ends)); }
  Network take() { return std::move(Net); }

private:
  /// The work-items that are waiting to run a block.
  struct Arrival {
    Terms Predicate;
    SmallVector<Terms, 2> Phis;
  };

  Terms valueOf(Use &U, unsigned Depth = 0);
  Terms valueFromOutside(Use &U, unsigned Depth);
  void define(Instruction &I, const Terms &Result);

  Error execute(Instruction &I);
  Expected<Terms> addressesOf(Use &Pointer);
  Error load(LoadInst &Load);
  Error store(StoreInst &Store);
  Error publish(StoreInst &Store, const Terms &Addresses, Term Own);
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
  Prelude Before;
  TraceNotes &Notes;
  const LoopInfo &Loops;
  Network Net;
  StepBuilder Steps;
  SymbolicMemory Memory;
  const Loop *Outer;
  unsigned Items;
  Term True, False;

  Terms Predicate;
  const DenseMap<const BasicBlock *, unsigned> &Order;
  MapVector<BasicBlock *, Arrival> Waiting;
  /// The predicate with which each work-item last ran each block.
  DenseMap<const BasicBlock *, Terms> LastPredicates;
  DenseMap<Value *, Terms> FromOutside;
  /// How many work-items made the last store.
  unsigned Storers = 0;
  SmallVector<Instruction *> Ends;
  /// Since the last barrier; since the last of the ends; and at that end.
  bool HasStored = false, HasReleased = false, HasNews = false,
       HadStoredAtEnd = false;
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
  bool IsFloat = U->getType()->isFPOrFPVectorTy();
  if (StoreInst *Store = Uniformity.isUniform(U) ? nullptr : Before.storeOf(U))
    if (std::optional<Terms> Stored = expectedToOptional(
            Memory.storedBy(*Store, Values.of(Store->getPointerOperand())))) {
      if (IsFloat)
        Net.StoredFloats.push_back(U);
      return *Stored;
    }
  if (IsFloat)
    Net.LooseFloats.push_back(U);
  if (Uniformity.isUniform(U)) {
    for (Term &T : Known)
      T = IsOpaque(T) ? Term::shared(U) : T;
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
  Terms Again = Steps.execute(*I, std::move(Operands), Terms(Items, True));
  return any_of(Again, IsOpaque) ? Known : Again;
}

Terms Tracer::valueOf(Use &U, unsigned Depth) {
  for (DenseMap<Value *, Terms> *Map : {&Net.Values, &FromOutside})
    if (auto Known = Map->find(U); Known != Map->end())
      return Known->second;
  Terms Found = valueFromOutside(U, Depth);
  return FromOutside[U] = std::move(Found);
}

void Tracer::define(Instruction &I, const Terms &Result) {
  Terms &Known = Net.Values[&I];
  Known.resize(Items);
  for (unsigned Item : seq(Items))
    if (Predicate[Item])
      Known[Item] = Result[Item];
}

Expected<Terms> Tracer::addressesOf(Use &Pointer) {
  Terms Addresses = valueOf(Pointer);
  for (unsigned Item : seq(Items))
    if (!Predicate[Item])
      Addresses[Item] = Term();
    else if (Addresses[Item].Kind != Term::Address)
      return failOnAddress(Pointer, Item);
  return Addresses;
}

Error Tracer::load(LoadInst &Load) {
  Terms Addresses, Loaded;
  if (Error Failure = addressesOf(Load.getOperandUse(0)).moveInto(Addresses))
    return Failure;
  if (Error Failure = Memory.load(Load, Addresses, Predicate).moveInto(Loaded))
    return Failure;
  define(Load, Loaded);
  return Error::success();
}

/// From here on, the value that the work-items had is also in local memory.
Error Tracer::publish(StoreInst &Store, const Terms &Addresses, Term Own) {
  Expected<Terms> Inputs = Memory.publish(Store, Addresses, Own.V);
  if (!Inputs)
    return Inputs.takeError();
  for (DenseMap<Value *, Terms> *Map : {&Net.Values, &FromOutside})
    for (Terms &Known : make_second_range(*Map))
      for (auto [T, Input] : zip_equal(Known, *Inputs))
        T = T == Own ? Input : T;
  return Error::success();
}

Error Tracer::store(StoreInst &Store) {
  // After a tree has narrowed, a store by all is the input of another.
  unsigned Count = Items - count(Predicate, Term());
  if (unsigned Last = std::exchange(Storers, Count);
      Count == Items && Last && 4 * Last < Items && Net.Barriers > 2)
    return createStringError("");

  Expected<Terms> Addresses = addressesOf(Store.getOperandUse(1));
  if (!Addresses)
    return Addresses.takeError();
  Terms Stored = valueOf(Store.getOperandUse(0));
  if (Stored[0].Kind == Term::Opaque && Stored[0].V && all_equal(Stored) &&
      areAllHere() && Memory.mayPublish())
    return publish(Store, *Addresses, Stored[0]);
  HasStored = HasNews = true;
  return Memory.store(Store, *Addresses, Predicate, Stored);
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
      There.Phis[Index] =
          Steps.select(Phi.getType(), Taking, std::move(Incoming),
                       std::move(There.Phis[Index]), Terms(Items, True));
  }
  if (IsFirst)
    return Error::success();
  // Nothing must not pass for true.
  Terms Either = Taking;
  for (auto [T, Earlier] : zip_equal(Either, There.Predicate))
    if (!Earlier)
      Earlier = std::exchange(T, Term());
  There.Predicate =
      Steps.select(C.B.getInt1Ty(), Either, Terms(Items, True),
                   std::move(There.Predicate), Terms(Items, True));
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
    Terms Holds = Truth ? Condition
                        : Steps.select(C.B.getInt1Ty(), Condition, Never,
                                       Terms(Items, True), Predicate);
    Terms Taking = Steps.select(C.B.getInt1Ty(), Predicate, std::move(Holds),
                                Never, Predicate);
    for (Term &T : Taking)
      T = T == False ? Term() : T;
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
    HasReleased |= isReleaseOrStronger(Fence->getOrdering());
  } else if (C.Target.asGroupBarrier(I)) {
    if (!areAllHere())
      return failOn(*find_if_not(ArrayRef(Predicate).drop_back(),
                                 [&](Term T) { return T == True; }),
                    "the number of its steps is not known");
    Memory.passBarrier();
    ++Net.Barriers;
    HasNews |= std::exchange(HasStored, false);
    HasReleased = false;
  } else if (!I.getType()->isVoidTy()) {
    SmallVector<Terms, 3> Operands;
    for (Use &Input : inputsOf(I))
      Operands.push_back(valueOf(Input));
    std::optional<Terms> Known = Values.ofLaunchData(I);
    if (!Known)
      Known = Steps.execute(I, std::move(Operands), Predicate);
    define(I, *Known);
  }
  return Error::success();
}

/// An end is the first place after a store, or after the barrier that follows
/// one. It must not part a later barrier from its release.
void Tracer::considerEnding(Instruction &At) {
  auto *Fence = dyn_cast<FenceInst>(&At);
  if (!HasNews || HasReleased || Net.Barriers < 2 ||
      (Fence && Fence->getOrdering() == AtomicOrdering::Acquire) ||
      Loops.getLoopFor(At.getParent()) != Outer || !areAllHere() ||
      !layoutOf(C).Fusions.canSplitBefore(At))
    return;
  if (std::exchange(HadStoredAtEnd, HasStored))
    Ends.pop_back();
  if (Ends.size() == MaxEnds)
    Ends.erase(Ends.begin());
  Ends.push_back(&At);
  HasNews = false;
}

Error Tracer::runUntil(Instruction *End) {
  Instruction *I = Net.Begin;
  for (unsigned Left = MaxTracedInstructions;
       Left && Net.Cells.size() <= MaxCells * Items; --Left) {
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

SmallVector<Instruction *> wavelower::findEnds(const IdiomContext &C,
                                               ItemValues &Values,
                                               GroupUniformity &Uniformity,
                                               Instruction &Begin,
                                               TraceNotes &Notes) {
  bool WasSplitting = Notes.SplitsVectors;
  Tracer Scout(C, Values, Uniformity, Begin, Notes);
  Notes.Obstacle = toString(Scout.runUntil(nullptr));
  if (Notes.SplitsVectors != WasSplitting)
    return findEnds(C, Values, Uniformity, Begin, Notes);
  return Scout.ends();
}

std::optional<Network>
wavelower::traceNetwork(const IdiomContext &C, ItemValues &Values,
                        GroupUniformity &Uniformity, Instruction &Begin,
                        Instruction &End, TraceNotes &Notes) {
  bool WasSplitting = Notes.SplitsVectors;
  Tracer Run(C, Values, Uniformity, Begin, Notes);
  Error Failure = Run.runUntil(&End);
  if (!Failure)
    return Run.take();
  Notes.Obstacle = toString(std::move(Failure));
  if (Notes.SplitsVectors != WasSplitting)
    return traceNetwork(C, Values, Uniformity, Begin, End, Notes);
  return std::nullopt;
}
