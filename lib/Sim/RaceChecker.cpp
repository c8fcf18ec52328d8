//===- RaceChecker.cpp - Finds LDS accesses that nothing orders -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/RaceChecker.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace wavelower::sim;

/// A wave that reads a word so often, seeing no change, is waiting for one.
constexpr unsigned PollsOfAFlag = 256;

static bool isAtomic(AccessKind Kind) { return Kind >= AccessKind::Update; }

void RaceChecker::Moment::mergeInto(Clock &C) const {
  for (auto [Merged, Mine] : zip(C.Times, Known->Times))
    Merged = std::max(Merged, Mine);
  C.Times[Wave] = std::max(C.Times[Wave], Time);
}

RaceChecker::RaceChecker(unsigned Waves, uint32_t LdsBytes)
    : Words((LdsBytes + 3) / 4) {
  assert(Waves <= Arrived.Times.size() && "a clock has too few places");
  auto Nothing = makeIntrusiveRefCnt<Clock>();
  for (unsigned Wave = 0; Wave < Waves; ++Wave)
    Now.push_back({Wave, 0, Nothing});
}

void RaceChecker::beginInstruction(unsigned Wave, uint64_t Address) {
  assert(!Acquired && "the last instruction was not ended");
  Current = Wave;
  CurrentInstruction = Address;
  ++Now[Wave].Time;
}

bool RaceChecker::endInstruction() {
  // Not sooner: what one lane acquires does not order the other lanes.
  if (Acquired)
    Now[Current].Known = std::exchange(Acquired, nullptr);
  return std::exchange(ShowedOldValue, false);
}

void RaceChecker::acquire(const Moment &M) {
  if (isOrdered(M) || (Acquired && M.isKnownTo(*Acquired)))
    return;
  if (!Acquired)
    Acquired = makeIntrusiveRefCnt<Clock>(*Now[Current].Known);
  M.mergeInto(*Acquired);
}

void RaceChecker::acquireWrites(const Word &W) {
  for (const Access &Earlier : W.History)
    if (Earlier.Kind != AccessKind::Read)
      acquire(Earlier.When);
}

RaceChecker::Word &RaceChecker::recentHistory(uint32_t Index) {
  erase_if(Words[Index].History,
           [&](const Access &A) { return A.When.isKnownTo(Settled); });
  return Words[Index];
}

void RaceChecker::suspect(uint32_t Index, const Access &Earlier,
                          AccessKind Kind) {
  if (std::exchange(Words[Index].IsSuspect, true))
    return;
  unsigned Other = Earlier.When.Wave;
  Suspects.push_back({uint64_t(Index) * 4,
                      {Other, Earlier.Instruction, Earlier.Kind},
                      {Current, CurrentInstruction, Kind}});
  if (Earlier.Delayed &&
      Earlier.Delayed->ArrivalTime <= Now[Current].Known->Times[Other])
    Suspects.back().MissedBarrier = Earlier.Delayed->Barrier;
}

void RaceChecker::record(Word &W, Access New) {
  auto Same = find_if(W.History, [&](const Access &A) {
    return A.When.Wave == Current && A.Kind == New.Kind &&
           A.Bytes == New.Bytes && !A.ChangedBytes == !New.ChangedBytes;
  });
  if (Same != W.History.end()) {
    New.Old = Same->Old;
    New.ChangedBytes |= Same->ChangedBytes;
    if (New.Polls)
      New.Polls = Same->Polls + (Same->When.Time != New.When.Time);
    W.History.erase(Same);
  }
  W.IsFlag |= New.Polls >= PollsOfAFlag;
  W.History.push_back(std::move(New));
}

uint32_t RaceChecker::read(uint32_t Index, uint8_t Bytes, uint32_t Value) {
  // Often all lanes read one word.
  if (const std::vector<Access> &History = Words[Index].History;
      !History.empty()) {
    const Access &Last = History.back();
    if (Last.When.Wave == Current && Last.When.Time == Now[Current].Time &&
        Last.Bytes == Bytes)
      return Last.New;
  }

  Word &W = recentHistory(Index);
  if (W.IsFlag) {
    acquireWrites(W);
    return Value;
  }

  const Access *Rival = nullptr;
  uint8_t Contested = 0;
  uint32_t Known = W.History.empty() ? Value : W.History.front().Old;
  for (const Access &Earlier : W.History) {
    if (isOrdered(Earlier.When)) {
      Known = Earlier.New;
      // It does not matter who else stored the value that this wave stored.
      if (Earlier.Kind == AccessKind::Write)
        Contested &= ~Earlier.Bytes;
    } else if (Earlier.ChangedBytes & Bytes) {
      Contested |= Earlier.ChangedBytes & Bytes;
      Rival = &Earlier;
    }
  }
  if (Contested) {
    suspect(Index, *Rival, AccessKind::Read);
    ShowedOldValue = true;
    Value = Known;
  }
  record(W, {Now[Current], CurrentInstruction, Value, Value, AccessKind::Read,
             Bytes, 0, Contested != 0});
  return Value;
}

void RaceChecker::write(uint32_t Index, uint8_t Bytes, uint32_t Old,
                        uint32_t New, AccessKind Kind) {
  Word &W = recentHistory(Index);
  W.IsFlag |= Kind == AccessKind::Exchange;
  if (Kind >= AccessKind::Fetch)
    acquireWrites(W);

  uint8_t Changed = 0;
  for (unsigned Byte = 0; Byte < 4; ++Byte)
    Changed |= (uint8_t((Old ^ New) >> 8 * Byte) != 0) << Byte;
  for (const Access &Earlier : W.History)
    if (Earlier.Bytes & Changed && !isOrdered(Earlier.When) &&
        !(isAtomic(Kind) && isAtomic(Earlier.Kind)))
      suspect(Index, Earlier, Kind);

  // A fetch that changes nothing is how OpenCL 1.x spells an atomic load. It
  // still releases, but conflicts with nothing.
  if (Kind == AccessKind::Fetch && !Changed)
    Bytes = 0;
  record(W, {Now[Current], CurrentInstruction, Old, New, Kind, Bytes, Changed});
}

void RaceChecker::readGlobal(uint64_t Address) {
  if (auto Found = GlobalWrites.find(Address); Found != GlobalWrites.end())
    for (const Moment &M : Found->second)
      acquire(M);
}

void RaceChecker::writeGlobal(uint64_t Address) {
  SmallVector<Moment, 1> &Writes = GlobalWrites[Address];
  erase_if(Writes, [&](const Moment &M) { return isOrdered(M); });
  Writes.push_back(Now[Current]);
}

/// The indices of the words that some bytes touch.
static auto wordsOf(uint64_t Address, unsigned Bytes) {
  return seq_inclusive(Address / 4, (Address + Bytes - 1) / 4);
}

void RaceChecker::holdBackLdsStore(unsigned Wave, const LateStore &Store,
                                   uint64_t Barrier) {
  for (uint64_t Index : wordsOf(Store.Address, Store.Bytes))
    for (Access &A : Words[Index].History) {
      if (A.When.Wave != Wave || A.Instruction != Store.Instruction)
        continue;
      // LDS works in order, so a wave that saw a later flag proves it over.
      if (any_of(Now,
                 [&](const Moment &M) { return A.When.isKnownTo(*M.Known); }))
        continue;
      if (!A.Delayed)
        A.Delayed = {Barrier, nextArrival(Wave)};
      A.When.Time = nextArrival(Wave) + 1;
    }
}

void RaceChecker::holdBackGlobalStore(unsigned Wave, const LateStore &Store,
                                      uint64_t Barrier) {
  for (uint64_t Index : wordsOf(Store.Address, Store.Bytes)) {
    HeldStore &Held = HeldGlobalStores[Index];
    if (Held.Wave != Wave || Held.Store.Serial != Store.Serial)
      Held = {Wave, Store, {Barrier, nextArrival(Wave)}};
    Held.Until = nextArrival(Wave) + 1;
  }
}

std::optional<Race> RaceChecker::findLateGlobalStore(uint64_t Address,
                                                     unsigned Bytes) const {
  for (uint64_t Index : wordsOf(Address, Bytes)) {
    auto Found = HeldGlobalStores.find(Index);
    if (Found == HeldGlobalStores.end())
      continue;
    const auto &[Wave, Store, Since, Until] = Found->second;
    uint64_t Known = Now[Current].Known->Times[Wave];
    if (Wave != Current && Since.ArrivalTime <= Known && Known < Until &&
        Address < Store.Address + Store.Bytes &&
        Store.Address < Address + Bytes)
      return Race{Store.Address,
                  {Wave, Store.Instruction, AccessKind::Write},
                  {Current, CurrentInstruction, AccessKind::Read},
                  Since.Barrier,
                  /*IsGlobal=*/true};
  }
  return std::nullopt;
}

void RaceChecker::arriveAtBarrier(unsigned Wave) {
  Now[Wave].Time = nextArrival(Wave);
  Now[Wave].mergeInto(Arrived);
}

void RaceChecker::completeBarrier(uint32_t Waves) {
  Completed.Times = Arrived.Times;
  YetToLeave = Waves;
}

void RaceChecker::leaveBarrier(unsigned Wave) {
  auto Merged = makeIntrusiveRefCnt<Clock>(Completed);
  Now[Wave].mergeInto(*Merged);
  Now[Wave].Known = Merged;
  YetToLeave &= ~(1u << Wave);
  if (!YetToLeave)
    Settled.Times = Completed.Times;
}

std::optional<Race> RaceChecker::firstRace() const {
  for (const Race &R : Suspects)
    if (!Words[R.Address / 4].IsFlag)
      return R;
  return std::nullopt;
}
