//===- Barriers.cpp - Drops barriers that no wave needs -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Idioms.h"
#include "Idioms/Networks/Accesses.h"
#include "Idioms/Networks/LaneEmitter.h"
#include "Idioms/Networks/Search.h"
#include "llvm/ADT/Statistic.h"

using namespace llvm;
using namespace wavelower;

#define DEBUG_TYPE "wave-lower"

STATISTIC(NumBarriers, "Number of group barriers narrowed to a wave");

/// On each side of one barrier, and in all of a kernel.
constexpr unsigned MaxAccesses = 24, MaxAccessesInKernel = 256;

namespace {
/// What may happen between a barrier and the next on one side of it.
struct Side {
  bool ReadsGlobal = false, WritesGlobal = false;
  SmallVector<std::pair<Instruction *, Access>> Local;
  bool IsComplete = true;
};

class BarrierNarrower {
public:
  BarrierNarrower(const IdiomContext &C, const GroupShape &Shape)
      : C(C), Values(C, {Shape.Size, nullptr, nullptr, !Shape.NeverShort}) {}

  /// Why \p Barrier has to stay, or nothing.
  StringRef reasonFor(Instruction &Barrier);

private:
  Side explore(Instruction &Barrier, Direction Way);
  bool doWavesMeet(const Side &Writers, const Side &Others);

  const IdiomContext &C;
  ItemValues Values;
  int AccessesLeft = MaxAccessesInKernel;
};
} // namespace

/// Only a barrier that orders as much can take over from it.
Side BarrierNarrower::explore(Instruction &Barrier, Direction Way) {
  FencedSpaces Own = *C.Target.asGroupBarrier(Barrier);
  Side Found;
  Found.IsComplete = walkFrom(Barrier, Way, [&](Instruction &I) {
    if (std::optional<FencedSpaces> Other = C.Target.asGroupBarrier(I))
      return !Other->Local || (Own.Global && !Other->Global);
    Access Effect = Access::of(I, C.Target);
    Found.ReadsGlobal |= Effect.Spaces.Global && Effect.Reads;
    Found.WritesGlobal |= Effect.Spaces.Global && Effect.Writes;
    if (Effect.Spaces.Local)
      Found.Local.emplace_back(&I, Effect);
    return Found.Local.size() <= MaxAccesses;
  });
  Found.IsComplete &= Found.Local.size() <= MaxAccesses;
  return Found;
}

/// Whether one wave may touch in \p Others what another writes in \p Writers.
bool BarrierNarrower::doWavesMeet(const Side &Writers, const Side &Others) {
  // For each array, the waves that write each byte. Any array's is under null.
  DenseMap<Value *, uint32_t> Anywhere, Somewhere;
  DenseMap<std::pair<Value *, int32_t>, uint32_t> ByByte;
  auto WaveOf = [&](const Span &Bytes) {
    return 1U << Bytes.Item / C.Wave.size();
  };
  uint32_t All = 0;
  for (const auto &[I, Effect] : Writers.Local) {
    if (!Effect.Writes)
      continue;
    --AccessesLeft;
    for (const Span &Bytes : spansOf(*I, Effect, Values)) {
      All |= Somewhere[Bytes.Base] |= WaveOf(Bytes);
      if (!Bytes.isExact())
        Anywhere[Bytes.Base] |= WaveOf(Bytes);
      else
        for (int32_t Offset : seq(Bytes.Begin, Bytes.End))
          ByByte[{Bytes.Base, Offset}] |= WaveOf(Bytes);
    }
  }

  return All && any_of(Others.Local, [&](const auto &Other) {
           --AccessesLeft;
           return any_of(spansOf(*Other.first, Other.second, Values),
                         [&](const Span &Bytes) {
                           uint32_t Waves = Anywhere.lookup(nullptr) |
                                            Anywhere.lookup(Bytes.Base);
                           if (!Bytes.isExact())
                             Waves |= Bytes.Base ? Somewhere.lookup(Bytes.Base)
                                                 : All;
                           else
                             for (int32_t Offset : seq(Bytes.Begin, Bytes.End))
                               Waves |= ByByte.lookup({Bytes.Base, Offset});
                           return Waves & ~WaveOf(Bytes);
                         });
         });
}

StringRef BarrierNarrower::reasonFor(Instruction &Barrier) {
  Side Before = explore(Barrier, Direction::Backward),
       After = explore(Barrier, Direction::Forward);
  // Programs rely on this even where the barrier's flags do not promise it.
  if ((Before.WritesGlobal && (After.ReadsGlobal || After.WritesGlobal)) ||
      (Before.ReadsGlobal && After.WritesGlobal))
    return "it may order accesses to global memory";
  if (!Before.IsComplete || !After.IsComplete || AccessesLeft <= 0)
    return "too many accesses are near it";
  if (Before.Local.empty() && After.Local.empty())
    return "it seems to be there to keep the waves in step";
  if (doWavesMeet(Before, After) || doWavesMeet(After, Before))
    return "one wave may depend on another across it";
  return "";
}

bool wavelower::narrowBarriers(const IdiomContext &C) {
  GroupShape Shape = C.Target.groupShapeOf(C.F);
  // The back end drops a barrier in a group of one wave. In a short group, ids
  // past the first row are in other waves than usual.
  if (!C.Target.isEntryPoint(C.F) || !Shape.Size[0] ||
      Shape.MaxItems <= C.Wave.size() ||
      (!Shape.NeverShort && Shape.Size[0] != Shape.MaxItems))
    return false;

  BarrierNarrower Narrower(C, Shape);
  LaneSet All{Constant::getAllOnesValue(C.B.getIntNTy(C.Wave.size())),
              /*IsPrefix=*/true, C.Wave.size()};
  bool Changed = false;
  for (Instruction *Barrier : barriersIn(C)) {
    if (StringRef Reason = Narrower.reasonFor(*Barrier); !Reason.empty()) {
      C.reportMiss(*Barrier, "barrier", Reason);
      continue;
    }
    C.reportRewrite(*Barrier, "barrier", "a barrier of one wave");
    C.B.SetInsertPoint(Barrier);
    emitWaveBarrier(C, All);
    Barrier->eraseFromParent();
    ++NumBarriers;
    Changed = true;
  }
  return Changed;
}
