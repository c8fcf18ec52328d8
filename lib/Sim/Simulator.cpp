//===- Simulator.cpp - Runs a kernel --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/Simulator.h"
#include "Sim/Dispatch.h"
#include "Sim/Scheduler.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace wavelower;
using namespace wavelower::sim;

using Cause = LaunchError::Cause;

namespace {
class Run {
public:
  Run(GlobalMemory &Memory, const CodeObject &Object, const Kernel &K,
      const Grid &Size, const Options &Opts)
      : Object(Object), Opts(Opts), Code(Object, K, Opts.MayHandleSignals),
        Shared{Memory}, Setup(Object, K, Code, Size, Shared), Junk(~Opts.Seed),
        Turns(Opts.Order, Opts.Seed, Shared) {}

  Expected<Statistics> toEnd(ArrayRef<Argument> Arguments);

private:
  void startGroups();
  void takeTurn(Wave &W);
  void trace(const Wave &W, const Instruction &I) const;

  std::string locate(uint64_t Address);
  std::string describe(const Group &G, const Race &R);
  Error stop(Cause Why, const Twine &Reason);
  Error fault(const Wave &W);
  Error deadlock();

  const CodeObject &Object;
  const Options &Opts;
  Decoder Code;
  LaunchState Shared;
  Dispatch Setup;
  Random Junk;
  Scheduler Turns;
  std::vector<std::unique_ptr<Group>> Resident;
};
} // namespace

static std::string nameOf(const Group &G) {
  return "group " + utostr(G.Id[0]) + "," + utostr(G.Id[1]) + "," +
         utostr(G.Id[2]);
}

static std::string nameOf(const Wave &W) {
  return nameOf(W.Parent) + " wave " + utostr(W.Index);
}

std::string Run::locate(uint64_t Address) {
  uint64_t Offset = Address - Object.Address;
  const Instruction *I = Code.at(Offset);
  return (I ? "'" + I->Text + "' at " : "") + Object.describe(Offset);
}

std::string Run::describe(const Group &G, const Race &R) {
  auto Line = [&](unsigned Wave, StringRef Verb, uint64_t Instruction) {
    return "\n  wave " + utostr(Wave) + " " + Verb.str() + ": " +
           locate(Instruction);
  };
  auto Access = [&](const Race::Side &Side) {
    return Line(Side.Wave, Side.Kind == AccessKind::Read ? "reads" : "writes",
                Side.Instruction);
  };
  if (!R.MissedBarrier)
    return "LDS race on the word at address " + utostr(R.Address) + " in " +
           nameOf(G) + ": no barrier or atomic orders these" + Access(R.First) +
           Access(R.Second);
  StringRef Counter = G.Waves[R.First.Wave].Counters.counterName(
      R.IsGlobal ? Queue::VectorStore : Queue::Lds);
  std::string Place = R.IsGlobal ? Shared.Memory.describe(R.Address) + ","
                                 : "LDS address " + utostr(R.Address);
  return "missing wait: in " + nameOf(G) + ", a store to " + Place +
         " is outstanding at a barrier, with no wait on " + Counter.str() +
         Access(R.First) + Line(R.First.Wave, "arrives", *R.MissedBarrier) +
         Access(R.Second);
}

/// A race that has not reached its barrier may well be the cause.
Error Run::stop(Cause Why, const Twine &Reason) {
  for (const std::unique_ptr<Group> &G : Resident)
    if (std::optional<Race> R =
            G->Lds.Races ? G->Lds.Races->firstRace() : std::nullopt)
      return make_error<LaunchError>(Why, Reason + "\nafter a possible " +
                                              describe(*G, *R));
  return make_error<LaunchError>(Why, Reason);
}

Error Run::fault(const Wave &W) {
  std::string Text = Shared.Fault + "\n  " + nameOf(W) + ": " + locate(W.Here);
  if (Shared.Unawaited)
    Text += "\n  still outstanding: " + locate(*Shared.Unawaited);
  return stop(Cause::Fault, Text);
}

Error Run::deadlock() {
  constexpr unsigned MaxListed = 8;
  std::string Text = "deadlock: no wave can make progress";
  bool SomeUnstarted = Shared.Counts.Groups < Setup.groupCount();
  if (SomeUnstarted)
    Text += ", and only " + utostr(Shared.Counts.Groups) + " of " +
            utostr(Setup.groupCount()) + " groups have started";
  unsigned Listed = 0;
  for (const std::unique_ptr<Group> &G : Resident)
    forEachLane(G->Live, [&](unsigned Index) {
      const Wave &W = G->Waves[Index];
      if (++Listed <= MaxListed)
        Text += "\n  " + nameOf(W) +
                (G->Waiting >> Index & 1 ? " waits: " : " spins: ") +
                locate(W.Here);
    });
  if (Listed > MaxListed)
    Text += "\n  and " + utostr(Listed - MaxListed) + " more waves";
  return stop(SomeUnstarted ? Cause::TooFewResident : Cause::Fault, Text);
}

void Run::trace(const Wave &W, const Instruction &I) const {
  raw_ostream &OS = *Opts.Trace;
  OS << nameOf(W) << ' ' << format_hex(W.Here - Object.Address, 0) << ": "
     << I.Text;
  auto Show = [&](unsigned Lane) {
    OS << ' ' << utohexstr(W.read(I.Shown, Lane), /*LowerCase=*/true);
  };
  if (I.Shown.Is == Operand::Scalar) {
    OS << " ;";
    Show(0);
  } else if (I.Shown.Is == Operand::Vector) {
    OS << " ; exec " << utohexstr(W.exec(), /*LowerCase=*/true) << ':';
    forEachLane(W.exec(), Show);
  }
  OS << '\n';
}

void Run::startGroups() {
  while (Resident.size() < Opts.ResidentGroups &&
         Shared.Counts.Groups < Setup.groupCount()) {
    Resident.push_back(
        Setup.startGroup(Shared.Counts.Groups++, Opts.CheckRaces, Junk));
    Shared.Counts.Waves += Resident.back()->Waves.size();
    for (Wave &W : Resident.back()->Waves)
      Turns.add(W);
  }
}

/// Junk read in a race may be a loop's bound, which puts the next barrier hours
/// away. A reader that stays off LDS for so long is not polling a flag.
static void reportAbandonedRead(Wave &W) {
  constexpr uint64_t MaxLoopsBetweenPolls = 50'000;
  Group &G = W.Parent;
  if (++W.LoopsSinceLdsAccess % MaxLoopsBetweenPolls || !G.Lds.Races)
    return;
  if (std::optional<Race> R = G.Lds.Races->firstRace())
    for (const Race::Side &Side : {R->First, R->Second})
      if (Side.Wave == W.Index && Side.Kind == AccessKind::Read)
        G.FoundRace = R;
}

/// No other wave can tell when an instruction on registers or scratch ran, so a
/// turn takes in all of those up to the next one that it could.
void Run::takeTurn(Wave &W) {
  for (W.Yielded = Yield::No; W.Yielded == Yield::No;) {
    const Instruction *I = Code.at(W.PC - Object.Address);
    if (!I)
      return W.fail("out-of-bounds jump to address 0x" +
                    Twine::utohexstr(W.PC));
    W.Here = W.PC;
    if (!I->Execute)
      return W.fail(I->Problem);
    if (Shared.Counts.Instructions++ == Opts.MaxSteps)
      return W.fail("step limit of " + Twine(Opts.MaxSteps) +
                    " instructions reached");
    if (W.Counters.hasResults())
      for (RegisterSpan Registers : I->Used)
        W.checkArrived(Registers);
    if (W.Yielded == Yield::Faulted)
      return;
    W.PC += I->Size;
    I->Execute(W);
    if (Opts.Trace)
      trace(W, *I);
  }
  if (W.Yielded != Yield::Looped)
    return;
  if (W.isStuck())
    W.Yielded = Yield::Stuck;
  reportAbandonedRead(W);
}

Expected<Statistics> Run::toEnd(ArrayRef<Argument> Arguments) {
  if (Error E = Setup.prepare(Arguments, Opts.PrintfBuffer))
    return E;
  Shared.Counts.WaveSize = Code.target().WaveSize;
  for (startGroups(); !Resident.empty();) {
    Wave *W = Turns.beginTurn();
    if (!W)
      return deadlock();
    takeTurn(*W);
    if (!Shared.Fault.empty())
      return fault(*W);
    Group &G = W->Parent;
    if (G.FoundRace)
      return make_error<LaunchError>(Cause::Fault, describe(G, *G.FoundRace));

    Turns.endTurn();
    for (Wave *Released : Shared.Released)
      Turns.add(*Released);
    Shared.Released.clear();
    if (!G.Live) {
      erase_if(Resident, [&](const std::unique_ptr<Group> &Other) {
        return Other.get() == &G;
      });
      startGroups();
    }
  }
  return Shared.Counts;
}

Expected<Statistics> sim::simulate(GlobalMemory &Memory,
                                   const CodeObject &Object, const Kernel &K,
                                   const Grid &Size,
                                   ArrayRef<Argument> Arguments,
                                   const Options &Opts) {
  return Run(Memory, Object, K, Size, Opts).toEnd(Arguments);
}

unsigned sim::listUnknownInstructions(const CodeObject &Object,
                                      raw_ostream &OS) {
  Decoder Code(Object, Object.Kernels.front());
  Code.allowAllRegisters();
  unsigned Count = 0;
  for (const Function &F : Object.Functions) {
    const Instruction *I;
    for (uint64_t At = F.Begin; At < F.End && (I = Code.at(At)); At += I->Size)
      if (!I->Execute) {
        OS << Object.describe(At) << ": " << I->Text << '\n';
        ++Count;
      }
  }
  return Count;
}
