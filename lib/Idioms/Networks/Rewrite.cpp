//===- Rewrite.cpp - Gives networks in local memory to one wave -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/GroupUniformity.h"
#include "Idioms/Contraction.h"
#include "Idioms/Idioms.h"
#include "Idioms/Networks/Plan.h"
#include "Idioms/Networks/Search.h"
#include "Idioms/Networks/Tracer.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace wavelower;

#define DEBUG_TYPE "wave-lower"

STATISTIC(NumNetworks, "Number of networks in local memory rewritten");

constexpr StringLiteral Idiom = "local-memory network";

/// Each rewrite analyses the whole kernel again.
constexpr unsigned MaxNetworks = 32;
/// What may be spent on traces that come to nothing. See TraceNotes::Effort.
constexpr uint64_t BaseEffort = 200'000, EffortPerInstruction = 100;
/// In instructions, for each test that a wave makes of its launch.
constexpr unsigned CostOfTest = 4;

/// Likeliest first.
constexpr unsigned CommonSizes[] = {256, 128, 64, 512, 1024, 32};
constexpr Extents CommonTiles[] = {{16, 16, 1}, {8, 8, 1}, {32, 8, 1}};

namespace {
class NetworkRewriter {
public:
  explicit NetworkRewriter(const IdiomContext &C)
      : C(C), Shape(C.Target.groupShapeOf(C.F)),
        EffortLeft(BaseEffort +
                   EffortPerInstruction * C.F.getInstructionCount()) {
    for (Argument &A : C.F.args())
      Facts.UniformArguments.insert(&A);
  }

  bool run();

private:
  /// The plans for one beginning, or why there are none.
  struct Findings {
    std::vector<NetworkPlan> Plans;
    /// For each plan: whether its size is likely to be the program's.
    SmallVector<bool> IsLikely;
    std::string Obstacle;
    uint64_t Effort = 0;
    bool UsesRows = false;
  };

  GroupUniformity &uniformityIn(Extents Size);
  Value *tryLaunch(Instruction &Begin, const Launch &Assumed, Findings &Found);
  void trySize(Instruction &Begin, Extents Size, Findings &Found);
  Findings examine(Instruction &Begin);
  void report(const Instruction &At, ArrayRef<NetworkPlan> Plans) const;
  bool rewriteAt(Instruction &Barrier);
  void markBarriers(SmallPtrSetImpl<Instruction *> &Marked, Instruction &Begin,
                    Instruction *End) const;

  const IdiomContext &C;
  GroupShape Shape;
  KernelFacts Facts;
  int64_t EffortLeft;
  /// By whether the group has one row, and one layer.
  std::optional<GroupUniformity> Uniformities[2][2];
  /// Barriers of networks that were rewritten, and that got a remark.
  SmallPtrSet<Instruction *, 16> Taken, Explained;
};
} // namespace

/// It takes a load from one address to give one value. Otherwise there is a
/// race.
GroupUniformity &NetworkRewriter::uniformityIn(Extents Size) {
  std::optional<GroupUniformity> &Known =
      Uniformities[Size[1] == 1][Size[2] == 1];
  if (Known)
    return *Known;
  Known.emplace(C.F, ArrayRef<const Builtin *>(), C.Target, Facts,
                /*IsGuess=*/true);
  std::unique_ptr<Dispatch> Data = C.Target.createDispatch(C.B);
  for (Instruction &I : instructions(C.F))
    for (unsigned Dim : {1, 2})
      if (Size[Dim] == 1 && Data->isLocalId(I, Dim))
        Known->assumeUniform(I);
  return *Known;
}

/// If it fails, it may return a value that it would help to know.
Value *NetworkRewriter::tryLaunch(Instruction &Begin, const Launch &Assumed,
                                  Findings &Found) {
  auto Explain = [&](StringRef Obstacle) {
    if (Found.Obstacle.empty())
      Found.Obstacle = Obstacle;
  };
  GroupUniformity &Uniformity = uniformityIn(Assumed.Size);
  if (!Uniformity.isReachedByAll(*Begin.getParent())) {
    Explain("some work-items may not reach it");
    return nullptr;
  }

  ItemValues Values(C, Assumed);
  TraceNotes Notes;
  std::optional<Network> Net =
      traceNetwork(C, Values, Uniformity, Begin,
                   Found.Plans.empty() ? nullptr : Found.Plans[0].End, Notes);
  Found.Effort += Notes.Effort;
  Found.UsesRows |= Values.hasUsedRows();
  if (!Net) {
    Explain(Notes.Obstacle);
    return Notes.ToGuess;
  }

  bool IsLikely = Values.hasUsedSize() || Net->FitsItsArrays;
  bool IsStated =
      Shape.Size == Assumed.Size && Shape.NeverShort && !Assumed.Guessed;
  Expected<NetworkPlan> Plan = planNetwork(
      C, *Net, analyzeAftermath(C, *Net, Values, Uniformity), Assumed,
      IsStated ? 0 : CostOfTest * (Found.Plans.size() + 2));
  if (!Plan) {
    Explain(toString(Plan.takeError()));
    return Notes.ToGuess;
  }
  Found.Plans.push_back(std::move(*Plan));
  Found.IsLikely.push_back(IsLikely);
  return nullptr;
}

void NetworkRewriter::trySize(Instruction &Begin, Extents Size,
                              Findings &Found) {
  Launch Assumed{Size};
  unsigned Items = Assumed.items();
  if (Items < Shape.MinItems || Items > Shape.MaxItems ||
      (Found.Plans.empty() && int64_t(Found.Effort) > EffortLeft))
    return;
  Assumed.Guessed = tryLaunch(Begin, Assumed, Found);
  if (!Assumed.Guessed || Assumed.Guessed->getType()->getIntegerBitWidth() < 16)
    return;
  // A length is mostly one or two cells for each work-item.
  for (unsigned Length : {Items, 2 * Items}) {
    Assumed.Guess =
        ConstantInt::get(cast<IntegerType>(Assumed.Guessed->getType()), Length);
    tryLaunch(Begin, Assumed, Found);
  }
}

NetworkRewriter::Findings NetworkRewriter::examine(Instruction &Begin) {
  Findings Found;
  if (!C.Target.isEntryPoint(C.F))
    Found.Obstacle = "it is not inlined into a kernel";
  else if (!Shape.NeverShort &&
           !C.Target.createDispatch(C.B)->seesShortGroups())
    Found.Obstacle =
        "groups may be short, which this code object version hides";
  else if (!Seams().canSplitBefore(Begin))
    Found.Obstacle = "a multiplication might be fused differently";
  else if (EffortLeft <= 0)
    Found.Obstacle = "the kernel has too many like it";
  if (!Found.Obstacle.empty())
    return Found;

  if (Shape.Size[0]) {
    trySize(Begin, Shape.Size, Found);
  } else {
    // A bound that is no default is mostly the size.
    SetVector<unsigned> Sizes;
    if (Shape.MaxItems < GroupShape::Largest)
      Sizes.insert(Shape.MaxItems);
    Sizes.insert(std::begin(CommonSizes), std::end(CommonSizes));
    for (unsigned Size : Sizes)
      trySize(Begin, {Size, 1, 1}, Found);
    if (Found.UsesRows)
      for (Extents Tile : CommonTiles)
        trySize(Begin, Tile, Found);
  }
  if (Found.Plans.empty())
    EffortLeft -= Found.Effort;
  if (is_contained(Found.IsLikely, true))
    for (size_t Index : reverse(seq(Found.Plans.size())))
      if (!Found.IsLikely[Index])
        Found.Plans.erase(Found.Plans.begin() + Index);
  return Found;
}

void NetworkRewriter::report(const Instruction &At,
                             ArrayRef<NetworkPlan> Plans) const {
  const NetworkPlan &First = Plans.front();
  std::string When;
  if (First.Assumed.Guessed || !Shape.NeverShort || !Shape.Size[0]) {
    SmallVector<std::string> Sizes;
    for (const NetworkPlan &Plan : Plans) {
      ArrayRef<unsigned> Size = Plan.Assumed.Size;
      while (Size.size() > 1 && Size.back() == 1)
        Size = Size.drop_back();
      Sizes.push_back(
          join(map_range(Size, [](unsigned N) { return utostr(N); }), "x"));
    }
    Sizes.erase(llvm::unique(Sizes), Sizes.end());
    When = ", after a test for groups of " + join(Sizes, " or ");
    if (First.Assumed.Guessed)
      When += " and for a length to match";
  }
  C.reportRewrite(At, Idiom,
                  First.Program.HasFold ? "a fold by one wave"
                                        : "the same steps by one wave",
                  When);
}

/// Up to \p End, or if that is null, as far as a network could reach.
void NetworkRewriter::markBarriers(SmallPtrSetImpl<Instruction *> &Marked,
                                   Instruction &Begin, Instruction *End) const {
  walkFrom(Begin, Direction::Forward, [&](Instruction &I) {
    if (&I == End)
      return false;
    if (C.Target.asGroupBarrier(I))
      Marked.insert(&I);
    return obstacleIn(I, C.Target).empty();
  });
}

bool NetworkRewriter::rewriteAt(Instruction &Barrier) {
  std::string Obstacle;
  for (Instruction *Begin : beginningsFor(C, Barrier)) {
    Glance Seen = glanceFrom(C, *Begin);
    Findings Found;
    Found.Obstacle = Seen.Obstacle;
    if (Seen.MayBeNetwork)
      Found = examine(*Begin);
    if (Found.Plans.empty()) {
      Obstacle = Found.Obstacle.empty() ? Obstacle : Found.Obstacle;
      continue;
    }

    report(Barrier, Found.Plans);
    markBarriers(Taken, *Begin, Found.Plans.front().End);
    applyPlans(C, Found.Plans);
    C.Analyses.invalidate(C.F, PreservedAnalyses::none());
    for (auto &Row : Uniformities)
      for (std::optional<GroupUniformity> &Known : Row)
        Known.reset();
    ++NumNetworks;
    return true;
  }
  if (!Obstacle.empty() && !Explained.contains(&Barrier)) {
    C.reportMiss(Barrier, Idiom, Obstacle);
    markBarriers(Explained, Barrier, nullptr);
  }
  return false;
}

bool NetworkRewriter::run() {
  unsigned Count = 0;
  for (Value *Left : to_vector_of<WeakVH>(barriersIn(C)))
    if (auto *Barrier = cast_or_null<Instruction>(Left);
        Barrier && !Taken.contains(Barrier) && Count < MaxNetworks)
      Count += rewriteAt(*Barrier);
  return Count > 0;
}

bool wavelower::rewriteNetworks(const IdiomContext &C) {
  return NetworkRewriter(C).run();
}
