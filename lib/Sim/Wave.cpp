//===- Wave.cpp - The state of a running kernel ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/Wave.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace wavelower::sim;

/// An instruction touches at most so many registers past one that it names.
constexpr unsigned SpareRegisters = 4;

Wave::Wave(LaunchState &Shared, Group &Parent, unsigned Index, const Target &T,
           uint32_t ScratchBytes, Random &Junk)
    : Shared(Shared), Parent(Parent), For(T), Index(Index), Lanes(T.WaveSize),
      VectorRegisters(T.VectorRegisters),
      Vgprs((VectorRegisters + SpareRegisters) * MaxLanes),
      Scratch(ScratchBytes, Lanes, Junk.next()), Counters(T.Generation) {
  Junk.fill(Sgprs.data(), Sgprs.size());
  Sgprs[sgpr::Scc] &= 1;
  Sgprs[sgpr::Scc + 1] = 0;
  for (unsigned Register = 0; Register < VectorRegisters; ++Register)
    Junk.fill(vgpr(Register), Lanes);
}

void Wave::fail(const Twine &Reason) {
  if (Shared.Fault.empty())
    Shared.Fault = Reason.str();
  Yielded = Yield::Faulted;
}

void Wave::failOnLateResult(const LateResult &Late) {
  if (Shared.Fault.empty())
    Shared.Unawaited = Late.Instruction;
  fail("missing wait: a register is used before a wait on " +
       Counters.counterName(Late.In) + " shows that its value has arrived");
}

void Wave::issue(Queue Q, RegisterSpan Result) {
  Counters.issue(Q);
  if (Shared.Weak)
    Shared.Weak->catchUp(*this);
  if (Result.empty())
    return;
  if (const LateResult *Rival = Counters.findRival(Q, Result))
    failOnLateResult(*Rival);
  Counters.addResult(Q, Result, Here);
}

void Wave::checkArrived(RegisterSpan Registers) {
  if (const LateResult *Late = Counters.findResult(Registers))
    failOnLateResult(*Late);
}

uint64_t Wave::hashState() const {
  uint64_t Hash = Mode;
  for (ArrayRef<uint32_t> Part :
       {ArrayRef<uint32_t>(Sgprs), ArrayRef(Vgprs), Scratch.contents()})
    Hash = Hash * 31 +
           xxh3_64bits(ArrayRef(reinterpret_cast<const uint8_t *>(Part.data()),
                                Part.size() * 4));
  return Hash;
}

bool Wave::isStuck() {
  if (Watch.Changes != Shared.Changes)
    Watch = {Shared.Changes};
  // Brent's cycle search, thinned out so that a loop of N rounds that does make
  // progress pays for only (log N)^2 hashes.
  ++Watch.Loops;
  if (Watch.Loops >= 32 && isPowerOf2_64(Watch.Loops)) {
    Watch.PC = PC;
    Watch.Hash = hashState();
    Watch.ComparisonsLeft = Log2_64(Watch.Loops) - 3;
    return false;
  }
  if (!Watch.ComparisonsLeft || Watch.PC != PC)
    return false;
  --Watch.ComparisonsLeft;
  return Watch.Hash == hashState();
}

void Group::pass(Wave &W) {
  MayPass &= ~(1u << W.Index);
  if (Lds.Races)
    Lds.Races->leaveBarrier(W.Index);
}

void Group::arrive(Wave &W) {
  if (Lds.Races)
    Lds.Races->arriveAtBarrier(W.Index);
  if (Live & ~Signalled)
    return;

  ++W.Shared.Changes;
  Signalled = 0;
  MayPass = Live;
  if (Lds.Races) {
    Lds.Races->completeBarrier(Live);
    FoundRace = Lds.Races->firstRace();
  }
  forEachLane(std::exchange(Waiting, 0), [&](unsigned Index) {
    pass(Waves[Index]);
    W.Shared.Released.push_back(&Waves[Index]);
  });
}

/// A barrier waits for waves and not for their accesses, on every chip.
void Group::holdBackStores(Wave &W) {
  for (const LateStore &Store : W.Counters.stores(Queue::Lds))
    Lds.Races->holdBackLdsStore(W.Index, Store, W.Here);
  for (const LateStore &Store : W.Counters.stores(Queue::VectorStore)) {
    // A group without LDS has had no need of the checker until now.
    if (!Lds.Races)
      Lds.Races.emplace(Waves.size(), Lds.size());
    Lds.Races->holdBackGlobalStore(W.Index, Store, W.Here);
  }
}

bool Group::signalBarrier(Wave &W) {
  holdBackStores(W);
  ++W.Shared.Counts.Barriers;
  W.Yielded = Yield::SharedAccess;
  bool IsFirst = !Signalled;
  Signalled |= 1u << W.Index;
  MayPass &= ~(1u << W.Index);
  arrive(W);
  return IsFirst;
}

void Group::waitAtBarrier(Wave &W) {
  if (MayPass >> W.Index & 1 || Waves.size() == 1)
    return pass(W);
  Waiting |= 1u << W.Index;
  W.Yielded = Yield::AtBarrier;
}

void Group::end(Wave &W) {
  if (!W.Overhangs.empty()) {
    W.Here = W.Overhangs.front().Instruction;
    return W.fail(W.Overhangs.front().Fault);
  }
  if (W.Shared.Weak)
    W.Shared.Weak->forget(W);
  W.Yielded = Yield::Ended;
  Live &= ~(1u << W.Index);
  arrive(W);
}
