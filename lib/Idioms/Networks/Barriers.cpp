//===- Barriers.cpp - Drops barriers that no wave needs -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Idioms.h"
#include "Idioms/Networks/Accesses.h"
#include "Idioms/Networks/KernelUniformity.h"
#include "Idioms/Networks/LaneEmitter.h"
#include "Idioms/Networks/Search.h"
#include "llvm/ADT/Statistic.h"

using namespace llvm;
using namespace wavelower;

#define DEBUG_TYPE "wave-lower"

STATISTIC(NumBarriers, "Number of group barriers narrowed to a wave");

/// On each side of one barrier, and in all of a kernel.
constexpr unsigned MaxAccessesOnOneSide = 24, MaxAccessesInKernel = 256;

namespace {
/// What may happen between a barrier and the next on one side of it.
struct Side {
  bool ReadsGlobal = false, WritesGlobal = false;
  SmallVector<std::pair<Instruction *, Access>> Local;
  bool IsComplete = true;
};

class BarrierNarrower {
public:
  BarrierNarrower(const IdiomContext &C, const GroupShape &Shape) : C(C) {
    // In a short group, ids past the first row are in other waves than usual.
    if (Shape.Size[0] && (Shape.NeverShort || Shape.Size[0] == Shape.MaxItems))
      Values.emplace(C,
                     Launch{Shape.Size, nullptr, nullptr, !Shape.NeverShort});
  }

  /// Why \p Barrier has to stay, or nothing.
  StringRef reasonFor(Instruction &Barrier, bool HasLostItsUse);

private:
  Side explore(Instruction &Barrier, Direction Way);
  std::vector<Span> spansIn(Instruction &I, const Access &Effect);
  bool doWavesMeet(const Side &Writers, const Side &Others);

  const IdiomContext &C;
  std::optional<ItemValues> Values;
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
    return Found.Local.size() <= MaxAccessesOnOneSide;
  });
  Found.IsComplete &= Found.Local.size() <= MaxAccessesOnOneSide;
  return Found;
}

/// If the size is not known, two waves that may touch anything stand for all.
std::vector<Span> BarrierNarrower::spansIn(Instruction &I,
                                           const Access &Effect) {
  if (Values)
    return spansOf(I, Effect, *Values);
  std::vector<Span> Spans;
  for (unsigned Item : {0U, C.Wave.size()})
    Effect.addWholeArrays(Spans, Item);
  return Spans;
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
    for (const Span &Bytes : spansIn(*I, Effect)) {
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
           return any_of(
               spansIn(*Other.first, Other.second), [&](const Span &Bytes) {
                 uint32_t Waves =
                     Anywhere.lookup(nullptr) | Anywhere.lookup(Bytes.Base);
                 if (!Bytes.isExact())
                   Waves |= Bytes.Base ? Somewhere.lookup(Bytes.Base) : All;
                 else
                   for (int32_t Offset : seq(Bytes.Begin, Bytes.End))
                     Waves |= ByByte.lookup({Bytes.Base, Offset});
                 return Waves & ~WaveOf(Bytes);
               });
         });
}

StringRef BarrierNarrower::reasonFor(Instruction &Barrier, bool HasLostItsUse) {
  Side Before = explore(Barrier, Direction::Backward),
       After = explore(Barrier, Direction::Forward);
  // Programs rely on this even where the barrier's flags do not promise it.
  if ((Before.WritesGlobal && (After.ReadsGlobal || After.WritesGlobal)) ||
      (Before.ReadsGlobal && After.WritesGlobal))
    return "it may order accesses to global memory";
  if (!Before.IsComplete || !After.IsComplete || AccessesLeft <= 0)
    return "too many accesses are near it";
  if (Before.Local.empty() && After.Local.empty() && !HasLostItsUse)
    return "it seems to be there to keep the waves in step";
  if (doWavesMeet(Before, After) || doWavesMeet(After, Before))
    return "one wave may depend on another across it";
  return "";
}

bool wavelower::narrowBarriers(const IdiomContext &C,
                               ArrayRef<Instruction *> Idle) {
  GroupShape Shape = C.Target.groupShapeOf(C.F);
  // The back end drops a barrier in a group of one wave.
  if (!C.Target.isEntryPoint(C.F) || Shape.MaxItems <= C.Wave.size())
    return false;

  // Waves that go different ways may meet at different barriers.
  SmallVector<Instruction *> Barriers = barriersIn(C);
  KernelUniformity Uniformity(C, /*TrustsLoads=*/true);
  const auto *Divergent = find_if(Barriers, [&](Instruction *Barrier) {
    return !Uniformity.in(Shape.Size).isReachedByAll(*Barrier->getParent());
  });
  if (Divergent != Barriers.end()) {
    C.reportMiss(**Divergent, "barrier", "some work-items may not reach it");
    return false;
  }

  BarrierNarrower Narrower(C, Shape);
  bool Changed = false;
  for (Instruction *Barrier : Barriers) {
    if (StringRef Reason =
            Narrower.reasonFor(*Barrier, is_contained(Idle, Barrier));
        !Reason.empty()) {
      C.reportMiss(*Barrier, "barrier", Reason);
      continue;
    }
    C.reportRewrite(*Barrier, "barrier", "a barrier of one wave");
    C.B.SetInsertPoint(Barrier);
    emitWaveBarrier(C, wholeWave(C));
    Barrier->eraseFromParent();
    ++NumBarriers;
    Changed = true;
  }
  return Changed;
}
