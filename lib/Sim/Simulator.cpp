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
/// One kernel of a run.
struct Part {
  Part(const KernelLaunch &L, LaunchState &Shared, const Options &Opts)
      : L(L), Code(L.Object, L.K, Opts.MayHandleSignals),
        Setup(L.Object, L.K, Code, L.Size, Shared) {}

  const KernelLaunch &L;
  Decoder Code;
  Dispatch Setup;
  uint64_t StartedGroups = 0, ResidentGroups = 0;
};

class Run {
public:
  Run(GlobalMemory &Memory, ArrayRef<KernelLaunch> Launches,
      const Options &Opts)
      : Opts(Opts), Shared{Memory}, Junk(~Opts.Seed),
        Turns(Opts.Order, Opts.Seed, Shared) {
    for (const KernelLaunch &L : Launches)
      Parts.emplace_back(L, Shared, Opts);
    if (Opts.Memory == MemoryModel::Weak)
      Shared.Weak =
          std::make_unique<WeakMemory>(Shared, Random(Opts.Seed).next());
  }
  ~Run() {
    if (Shared.Weak)
      Shared.Weak->finishAll();
  }

  Expected<Statistics> toEnd();

private:
  void startGroups();
  Wave *beginTurn();
  void takeTurn(Wave &W);
  void trace(const Wave &W, const sim::Instruction &I) const;

  std::string nameOf(const Group &G) const;
  std::string nameOf(const Wave &W) const;
  std::string locate(const Group &G, uint64_t Address);
  std::string describe(const Group &G, const Race &R);
  Error stop(Cause Why, const Twine &Reason);
  Error fault(const Wave &W);
  Error deadlock();

  const Options &Opts;
  LaunchState Shared;
  std::deque<Part> Parts;
  Random Junk;
  Scheduler Turns;
  std::vector<std::unique_ptr<Group>> Resident;
};
} // namespace

std::string Run::nameOf(const Group &G) const {
  return (Parts.size() > 1 ? Parts[G.Kernel].L.K.Name + " " : "") + "group " +
         utostr(G.Id[0]) + "," + utostr(G.Id[1]) + "," + utostr(G.Id[2]);
}

std::string Run::nameOf(const Wave &W) const {
  return nameOf(W.Parent) + " wave " + utostr(W.Index);
}

std::string Run::locate(const Group &G, uint64_t Address) {
  Part &P = Parts[G.Kernel];
  uint64_t Offset = Address - P.L.Object.Address;
  const sim::Instruction *I = P.Code.at(Offset);
  return (I ? "'" + I->Text + "' at " : "") + P.L.Object.describe(Offset);
}

std::string Run::describe(const Group &G, const Race &R) {
  auto Line = [&](unsigned Wave, StringRef Verb, uint64_t Instruction) {
    return "\n  wave " + utostr(Wave) + " " + Verb.str() + ": " +
           locate(G, Instruction);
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
  std::string Text =
      Shared.Fault + "\n  " + nameOf(W) + ": " + locate(W.Parent, W.Here);
  if (Shared.Unawaited)
    Text += "\n  still outstanding: " + locate(W.Parent, *Shared.Unawaited);
  return stop(Cause::Fault, Text);
}

Error Run::deadlock() {
  constexpr unsigned MaxListed = 8;
  std::string Text = "deadlock: no wave can make progress";
  uint64_t Groups = 0;
  for (const Part &P : Parts)
    Groups += P.Setup.groupCount();
  bool SomeUnstarted = Shared.Counts.Groups < Groups;
  if (SomeUnstarted)
    Text += ", and only " + utostr(Shared.Counts.Groups) + " of " +
            utostr(Groups) + " groups have started";
  unsigned Listed = 0;
  for (const std::unique_ptr<Group> &G : Resident)
    forEachLane(G->Live, [&](unsigned Index) {
      const Wave &W = G->Waves[Index];
      if (++Listed <= MaxListed)
        Text += "\n  " + nameOf(W) +
                (G->Waiting >> Index & 1 ? " waits: " : " spins: ") +
                locate(W.Parent, W.Here);
    });
  if (Listed > MaxListed)
    Text += "\n  and " + utostr(Listed - MaxListed) + " more waves";
  return stop(SomeUnstarted ? Cause::TooFewResident : Cause::Fault, Text);
}

void Run::trace(const Wave &W, const sim::Instruction &I) const {
  raw_ostream &OS = *Opts.Trace;
  OS << nameOf(W) << ' '
     << format_hex(W.Here - Parts[W.Parent.Kernel].L.Object.Address, 0) << ": "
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
  for (auto [Number, P] : enumerate(Parts))
    while (P.ResidentGroups < Opts.ResidentGroups &&
           P.StartedGroups < P.Setup.groupCount()) {
      Group &G = *Resident.emplace_back(
          P.Setup.startGroup(P.StartedGroups++, Opts.CheckRaces, Junk));
      G.Kernel = Number;
      ++P.ResidentGroups;
      ++Shared.Counts.Groups;
      Shared.Counts.Waves += G.Waves.size();
      if (Shared.Weak)
        Shared.Weak->place(G);
      for (Wave &W : G.Waves)
        Turns.add(W);
    }
}

/// Null if no wave can make progress.
Wave *Run::beginTurn() {
  if (!Shared.Weak)
    return Turns.beginTurn();
  Shared.Weak->tick();
  Wave *W = Turns.beginTurn();
  return !W && Shared.Weak->finishAll() ? Turns.beginTurn() : W;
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
  Part &P = Parts[W.Parent.Kernel];
  uint64_t Base = P.L.Object.Address;
  for (W.Yielded = Yield::No; W.Yielded == Yield::No;) {
    const sim::Instruction *I = P.Code.at(W.PC - Base);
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

Expected<Statistics> Run::toEnd() {
  for (Part &P : reverse(Parts)) {
    if (Error E = P.Setup.prepare(P.L.Arguments, Opts.PrintfBuffer))
      return E;
    Shared.Counts.WaveSize = P.Code.target().WaveSize;
  }
  for (startGroups(); !Resident.empty();) {
    Wave *W = beginTurn();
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
      --Parts[G.Kernel].ResidentGroups;
      erase_if(Resident, [&](const std::unique_ptr<Group> &Other) {
        return Other.get() == &G;
      });
      startGroups();
    }
  }
  return Shared.Counts;
}

Expected<Statistics> sim::simulate(GlobalMemory &Memory,
                                   ArrayRef<KernelLaunch> Launches,
                                   const Options &Opts) {
  return Run(Memory, Launches, Opts).toEnd();
}

unsigned sim::listUnknownInstructions(const CodeObject &Object,
                                      raw_ostream &OS) {
  Decoder Code(Object, Object.Kernels.front());
  Code.allowAllRegisters();
  unsigned Count = 0;
  for (const Function &F : Object.Functions) {
    const sim::Instruction *I;
    for (uint64_t At = F.Begin; At < F.End && (I = Code.at(At)); At += I->Size)
      if (!I->Execute) {
        OS << Object.describe(At) << ": " << I->Text << '\n';
        ++Count;
      }
  }
  return Count;
}
