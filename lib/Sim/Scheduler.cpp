//===- Scheduler.cpp - Chooses which wave runs next -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/Scheduler.h"

using namespace wavelower::sim;

/// Absent waves are looked at only this often while others are ready.
constexpr unsigned WakeInterval = 64;
/// A wave may be counting its spins, and then never looks stuck.
constexpr unsigned MaxTurnsInARow = 512;

/// The waves go to the end of the line, wherever the schedule has that.
template <typename Fn>
bool Scheduler::bringBack(std::vector<Absent> &From, Fn IsDue) {
  size_t Before = Ready.size();
  llvm::erase_if(From, [&](const Absent &A) {
    if (!IsDue(A))
      return false;
    Ready.insert(Active == Schedule::Youngest ? Ready.begin() : Ready.end(),
                 A.W);
    return true;
  });
  return Ready.size() != Before;
}

bool Scheduler::wakeStuck() {
  return bringBack(Stuck,
                   [&](const Absent &A) { return A.Mark != Shared.Changes; });
}

size_t Scheduler::choose() {
  switch (Active) {
  case Schedule::RoundRobin:
    return Current < Ready.size() ? Current : 0;
  case Schedule::Oldest:
    return 0;
  case Schedule::Youngest:
    return Ready.size() - 1;
  default:
    return Dice.below(Ready.size());
  }
}

Wave *Scheduler::beginTurn() {
  if (Requested == Schedule::Mixed && Turn >= NextSwitch) {
    static constexpr Schedule Choices[] = {
        Schedule::Random,   Schedule::RoundRobin, Schedule::Oldest,
        Schedule::Youngest, Schedule::Starve,     Schedule::Starve};
    Active = Choices[Dice.below(std::size(Choices))];
    NextSwitch = Turn + Dice.ofMagnitude(3, 11);
  }

  auto Always = [](const Absent &) { return true; };
  if (++Turn % WakeInterval == 0) {
    wakeStuck();
    bringBack(Sleeping, Always);
    bringBack(Held, [&](const Absent &A) { return A.Mark <= Turn; });
  }
  if (Ready.empty() && !wakeStuck() && !bringBack(Sleeping, Always)) {
    if (Held.empty())
      return nullptr;
    const Wave *Lucky = Held[Dice.below(Held.size())].W;
    bringBack(Held, [&](const Absent &A) { return A.W == Lucky; });
  }

  Current = choose();
  TurnsInARow = Ready[Current] == Previous ? TurnsInARow + 1 : 0;
  Previous = Ready[Current];
  return Ready[Current];
}

void Scheduler::endTurn() {
  assert(Current < Ready.size() && Ready[Current] == Previous &&
         "no turn was begun");
  Wave *W = Ready[Current];
  bool CanGoOn =
      W->Yielded == Yield::SharedAccess || W->Yielded == Yield::Looped;
  if (W->Yielded == Yield::Stuck) {
    Stuck.push_back({W, Shared.Changes});
  } else if (W->Yielded == Yield::Slept ||
             (CanGoOn && TurnsInARow >= MaxTurnsInARow)) {
    Sleeping.push_back({W, 0});
    Previous = nullptr;
  } else if (Active == Schedule::Starve && W->Yielded == Yield::SharedAccess &&
             Dice.below(4 << std::min<size_t>(Held.size(), 8)) == 0) {
    Held.push_back({W, Turn + Dice.ofMagnitude(6, 15)});
  } else if (CanGoOn) {
    ++Current;
    return;
  }
  Ready.erase(Ready.begin() + Current);
}
