//===- Variants.cpp - Plans a network for the likely launches -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Networks/Variants.h"
#include "Idioms/Networks/Layout.h"
#include "Idioms/Networks/Tracer.h"
#include "Idioms/Networks/WholeGroups.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace wavelower;

constexpr int64_t BaseEffort = 100'000, EffortPerInstruction = 50;
/// For each instruction of the kernel.
constexpr int64_t EffortOfUniformity = 20;
/// In instructions: the test for any plan, and that between two of them.
constexpr unsigned CostOfTest = 12, CostOfChoice = 4;

/// Likeliest first.
constexpr Extents CommonRows[] = {{256, 1, 1}, {128, 1, 1},  {64, 1, 1},
                                  {512, 1, 1}, {1024, 1, 1}, {32, 1, 1}};
constexpr Extents CommonTiles[] = {
    {16, 16, 1}, {32, 8, 1}, {8, 8, 1}, {256, 1, 1}, {32, 32, 1}};

/// Whether an address in local memory depends on Y.
static bool usesRows(const IdiomContext &C) {
  std::unique_ptr<Dispatch> Data = C.Target.createDispatch(C.B);
  SetVector<Instruction *> Dependent;
  for (Instruction &I : instructions(C.F))
    if (Data->isLocalId(I, 1))
      Dependent.insert(&I);
  for (size_t Next = 0; Next < Dependent.size(); ++Next)
    for (User *U : Dependent[Next]->users()) {
      auto *I = cast<Instruction>(U);
      if (getLoadStorePointerOperand(I) == Dependent[Next] &&
          Access::of(*I, C.Target).isOnlyLocal())
        return true;
      if (!I->mayReadOrWriteMemory())
        Dependent.insert(I);
    }
  return false;
}

VariantPlanner::VariantPlanner(const IdiomContext &C)
    : C(C), Shape(C.Target.groupShapeOf(C.F)),
      Uniformities(C, /*TrustsLoads=*/true), UsesRows(usesRows(C)),
      EffortLeft(BaseEffort +
                 EffortPerInstruction * C.F.getInstructionCount()) {}

SmallVector<Extents> VariantPlanner::sizesToTry() const {
  if (Shape.Size[0])
    return {Shape.Size};
  SmallVector<Extents> Sizes(UsesRows ? ArrayRef(CommonTiles) : CommonRows);
  // A bound that is no default is mostly the size.
  if (Extents Bound{Shape.MaxItems, 1, 1};
      !UsesRows && Shape.MaxItems < GroupShape::Largest) {
    erase(Sizes, Bound);
    Sizes.insert(Sizes.begin(), Bound);
  }
  erase_if(Sizes, [&](Extents Size) {
    unsigned Items = Launch{Size}.items();
    return Items < Shape.MinItems || Items > Shape.MaxItems ||
           is_contained(Misfits, Size);
  });
  return Sizes;
}

/// It looks further only if that might show that all reach \p Begin.
GroupUniformity &VariantPlanner::uniformityAt(Instruction &Begin,
                                              ItemValues &Values,
                                              TraceNotes &Notes) {
  Extents Size = Values.launch().Size;
  GroupUniformity &Plain = Uniformities.in(Size);
  if (Plain.isReachedByAll(*Begin.getParent()))
    return Plain;
  Notes.Effort += EffortOfUniformity * C.F.getInstructionCount();
  auto [Uniform, ToGuess] = findWholeGroupValues(C, Values, Plain);
  if (ToGuess && C.get<DominatorTreeAnalysis>().dominates(ToGuess, &Begin))
    Notes.ToGuess = ToGuess;
  return Uniform.empty() ? Plain : Uniformities.in(Size, Uniform);
}

VariantPlanner::Trial VariantPlanner::attempt(Instruction &Begin,
                                              Instruction *End,
                                              const Launch &Assumed,
                                              Bar ToClear) {
  Trial Result;
  TraceNotes &Notes = Result.Notes;
  ItemValues Values(C, Assumed);
  GroupUniformity &Uniformity = uniformityAt(Begin, Values, Notes);
  if (!Uniformity.isReachedByAll(*Begin.getParent())) {
    Notes.Obstacle = "some work-items may not reach it";
    EffortLeft -= Notes.Effort;
    return Result;
  }

  SmallVector<Instruction *> Ends{End};
  if (!End)
    Ends = findEnds(C, Values, Uniformity, Begin, Notes);
  // What stopped the search may lie beyond a network that is fine.
  Notes.IsMisfit &= Ends.empty();
  for (Instruction *Last : Ends) {
    std::optional<Network> Net =
        traceNetwork(C, Values, Uniformity, Begin, *Last, Notes);
    // A first guess that leaves part of an array out is wrong.
    if (!Net || (Assumed.Guessed && !End && !Net->FitsItsArrays))
      break;
    Result.UsesSize = Values.hasUsedSize();
    Result.FitsItsArrays = Net->FitsItsArrays;
    Result.Storers = Net->Storers;
    Error Failure =
        planNetwork(C, *Net, analyzeAftermath(C, *Net, Values, Uniformity),
                    Assumed, ToClear)
            .moveInto(Result.Plan);
    if (!Failure)
      return Result;
    if (std::string Reason = toString(std::move(Failure)); Last == Ends.front())
      Notes.Obstacle = Reason;
  }
  EffortLeft -= Notes.Effort;
  return Result;
}

/// A plan for the likeliest launch has to save a fifth.
VariantPlanner::Trial VariantPlanner::attemptSize(Instruction &Begin,
                                                  Extents Size) {
  Launch Assumed{Size};
  bool IsStated = Shape.Size[0] && Shape.NeverShort;
  Trial Plain =
      attempt(Begin, nullptr, Assumed, {80, IsStated ? 0 : CostOfTest});
  Assumed.Guessed = Plain.Notes.ToGuess;
  if (Plain.Plan || !Assumed.Guessed ||
      Assumed.Guessed->getType()->getIntegerBitWidth() < 16)
    return Plain;

  // A length is mostly one or two cells for each work-item, and an offset 0.
  SmallVector<unsigned, 2> Guesses{Assumed.items(), 2 * Assumed.items()};
  if (!isa<Argument>(Assumed.Guessed))
    Guesses = {0};
  for (unsigned Length : Guesses) {
    Assumed.Guess =
        ConstantInt::get(cast<IntegerType>(Assumed.Guessed->getType()), Length);
    Trial Guessing = attempt(Begin, nullptr, Assumed, {80, CostOfTest});
    if (Guessing.Plan)
      return Guessing;
    Plain.Notes.IsMisfit |=
        Guessing.Notes.IsMisfit && Length == Assumed.items();
  }
  return Plain;
}

/// The trial of the likeliest size that the code allows. If that has no plan,
/// it would pay for the test of any other.
VariantPlanner::Trial VariantPlanner::findLead(Instruction &Begin) {
  std::optional<Trial> Lead;
  for (Extents Size : sizesToTry()) {
    if (Lead && EffortLeft <= 0)
      break;
    Trial Next = attemptSize(Begin, Size);
    if (Next.Notes.IsMisfit && !Shape.Size[0])
      Misfits.push_back(Size);
    else if (Next.UsesSize || Next.FitsItsArrays)
      return Next;
    if (!Lead || (Next.Plan && !Lead->Plan))
      Lead = std::move(Next);
  }
  return std::move(Lead).value_or(Trial());
}

Expected<std::vector<NetworkPlan>>
VariantPlanner::planFrom(Instruction &Begin) {
  if (!C.Target.isEntryPoint(C.F))
    return createStringError("it is not inlined into a kernel");
  if (!Shape.NeverShort && !C.Target.createDispatch(C.B)->seesShortGroups())
    return createStringError(
        "groups may be short, which this code object version hides");
  if (!layoutOf(C).Fusions.canSplitBefore(Begin))
    return createStringError("a multiplication might be fused differently");
  if (EffortLeft <= 0)
    return createStringError("the search of this kernel has taken too long");

  Trial Lead = findLead(Begin);
  if (!Lead.Plan)
    return createStringError(Lead.Notes.Obstacle);
  Launch First = Lead.Plan->Assumed;
  Instruction *End = Lead.Plan->End;
  std::vector<NetworkPlan> Plans;
  Plans.push_back(std::move(*Lead.Plan));

  for (Extents Size : sizesToTry()) {
    Launch Assumed{Size, First.Guessed};
    if (Size == First.Size || (First.Guessed && UsesRows) ||
        (!Lead.UsesSize && !First.Guessed && Assumed.items() < Lead.Storers))
      continue;
    if (First.Guessed)
      Assumed.Guess = ConstantInt::get(First.Guess->getIntegerType(),
                                       First.Guess->getZExtValue() /
                                           First.items() * Size[0]);
    // The first test is paid for either way.
    Trial Other = attempt(Begin, End, Assumed,
                          {100, unsigned(CostOfChoice * Plans.size())});
    if (Other.Plan &&
        (Other.UsesSize || Other.FitsItsArrays || !Lead.FitsItsArrays))
      Plans.push_back(std::move(*Other.Plan));
  }
  // A kernel with one network is likely to have another.
  EffortLeft = std::max(EffortLeft, BaseEffort);
  return Plans;
}
