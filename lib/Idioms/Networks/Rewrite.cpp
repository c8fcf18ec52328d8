//===- Rewrite.cpp - Gives networks in local memory to one wave -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Idioms.h"
#include "Idioms/Networks/Search.h"
#include "Idioms/Networks/Tracer.h"
#include "Idioms/Networks/Variants.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavelower;

#define DEBUG_TYPE "wave-lower"

STATISTIC(NumNetworks, "Number of networks in local memory rewritten");

constexpr StringLiteral Idiom = "local-memory network";
/// On the barriers of a network that is kept for the launches without a plan.
constexpr StringLiteral FallbackMark = "wavelower.fallback";
/// Each rewrite analyses the whole kernel again.
constexpr unsigned MaxNetworks = 32;

/// Those after \p Begin and before \p End, or as far as a network could reach.
static SmallVector<Instruction *> barriersFrom(const IdiomContext &C,
                                               Instruction &Begin,
                                               Instruction *End = nullptr) {
  SmallVector<Instruction *> Barriers;
  auto Visit = [&](Instruction &I) {
    if (&I != End && C.Target.asGroupBarrier(I))
      Barriers.push_back(&I);
    return &I != End && obstacleIn(I, C.Target).empty();
  };
  Visit(Begin);
  walkFrom(Begin, Direction::Forward, Visit);
  return Barriers;
}

static std::string describeTest(const GroupShape &Shape,
                                ArrayRef<NetworkPlan> Plans) {
  Value *Guessed = Plans.front().Assumed.Guessed;
  std::string What =
      isa_and_nonnull<Argument>(Guessed) ? "a length" : "the offset";
  if (Shape.Size[0] && Shape.NeverShort)
    return Guessed ? ", after a test of " + What : "";
  std::string Text;
  raw_string_ostream OS(Text);
  OS << ", after a test for groups of ";
  ListSeparator Or(" or ");
  for (const NetworkPlan &Plan : Plans) {
    ArrayRef<unsigned> Size = Plan.Assumed.Size;
    while (Size.size() > 1 && Size.back() == 1)
      Size = Size.drop_back();
    OS << Or;
    interleave(Size, OS, "x");
  }
  OS << (Guessed ? ", and of " + What : "");
  return Text;
}

namespace {
class NetworkRewriter {
public:
  explicit NetworkRewriter(const IdiomContext &C) : C(C), Variants(C) {}

  bool rewriteAt(Instruction &Barrier);
  void reportMisses() const;

private:
  void apply(Instruction &Barrier, ArrayRef<NetworkPlan> Plans);

  const IdiomContext &C;
  VariantPlanner Variants;
  /// The first barrier of each network that was left, and why. It becomes null
  /// if the rest is rewritten from a later barrier on.
  SmallVector<std::pair<WeakVH, std::string>> Misses;
  /// For each later barrier of those, the number of its entry.
  DenseMap<Instruction *, unsigned> MissAround;
};
} // namespace

void NetworkRewriter::apply(Instruction &Barrier, ArrayRef<NetworkPlan> Plans) {
  const NetworkPlan &Lead = Plans.front();
  if (auto Around = MissAround.find(&Barrier); Around != MissAround.end())
    Misses[Around->second].first = nullptr;
  C.reportRewrite(Barrier, Idiom,
                  Lead.Program.HasFold ? "a fold by one wave"
                                       : "the same steps by one wave",
                  describeTest(C.Target.groupShapeOf(C.F), Plans));
  for (Instruction *Inside : barriersFrom(C, *Lead.Begin, Lead.End))
    Inside->setMetadata(FallbackMark, MDNode::get(C.F.getContext(), {}));
  applyPlans(C, Plans);
  C.Analyses.invalidate(C.F, PreservedAnalyses::none());
  Variants.forgetAnalyses();
  ++NumNetworks;
}

bool NetworkRewriter::rewriteAt(Instruction &Barrier) {
  std::string Obstacle;
  for (Instruction *Begin : beginningsFor(C, Barrier)) {
    Glance Seen = glanceFrom(C, *Begin);
    std::string Reason = Seen.Obstacle.str();
    if (Seen.MayBeNetwork) {
      Expected<std::vector<NetworkPlan>> Plans = Variants.planFrom(*Begin);
      if (Plans) {
        apply(Barrier, *Plans);
        return true;
      }
      Reason = toString(Plans.takeError());
    }
    // What stops the whole loop says more than what stops one round of it.
    Obstacle = Obstacle.empty() ? Reason : Obstacle;
  }
  if (!Obstacle.empty() && !MissAround.contains(&Barrier)) {
    for (Instruction *Later : barriersFrom(C, Barrier))
      MissAround[Later] = Misses.size();
    Misses.emplace_back(&Barrier, Obstacle);
  }
  return false;
}

void NetworkRewriter::reportMisses() const {
  for (const auto &[Barrier, Reason] : Misses)
    if (Barrier)
      C.reportMiss(*cast<Instruction>(Barrier), Idiom, Reason);
}

bool wavelower::rewriteNetworks(const IdiomContext &C) {
  NetworkRewriter Rewriter(C);
  unsigned Count = 0;
  for (Value *Left : to_vector_of<WeakVH>(barriersIn(C)))
    if (auto *Barrier = cast_or_null<Instruction>(Left);
        Barrier && !Barrier->hasMetadata(FallbackMark) && Count < MaxNetworks)
      Count += Rewriter.rewriteAt(*Barrier);
  Rewriter.reportMisses();
  return Count > 0;
}
