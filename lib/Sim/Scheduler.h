//===- Scheduler.h - Chooses which wave runs next -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SIM_SCHEDULER_H
#define WAVELOWER_LIB_SIM_SCHEDULER_H

#include "Sim/Wave.h"

namespace wavelower::sim {

class Scheduler {
public:
  Scheduler(Schedule Order, uint64_t Seed, const LaunchState &Shared)
      : Requested(Order), Active(Order), Dice(Seed), Shared(Shared) {}

  void add(Wave &W) { Ready.push_back(&W); }

  /// Null if no wave can make progress.
  Wave *beginTurn();
  /// Files the wave of this turn by the reason that it yielded.
  void endTurn();

private:
  struct Absent {
    Wave *W;
    /// For a held wave, the turn of its release. For a stuck one, the launch's
    /// count of changes when it got stuck.
    uint64_t Mark;
  };

  template <typename Fn> bool bringBack(std::vector<Absent> &From, Fn IsDue);
  bool wakeStuck();
  size_t choose();

  const Schedule Requested;
  Schedule Active;
  Random Dice;
  const LaunchState &Shared;

  std::vector<Wave *> Ready;
  std::vector<Absent> Held, Sleeping, Stuck;
  size_t Current = 0;
  const Wave *Previous = nullptr;
  uint64_t Turn = 0, NextSwitch = 0, TurnsInARow = 0;
};

} // namespace wavelower::sim

#endif
