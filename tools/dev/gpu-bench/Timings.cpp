//===- Timings.cpp - WaveLower's kernels beside baselines -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bench.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <numeric>

using namespace llvm;
using namespace wavelower;
using namespace wavelower::gpubench;

namespace {
/// What a kernel does, and so which of its results count.
enum class Work { Write, Read, ReduceForFirst, OtherCollective };

/// Which of WaveLower's kernels for a fold.
enum class Source { StatedSize, UnstatedSize, Header };

struct Launch {
  Work Kind;
  uint32_t Size = GroupSize;
  uint32_t Groups = Items / Size;
  /// If not 0, the kernel's last parameter points to this much local memory.
  uint32_t LocalBytes = 0;
};

struct Program {
  StringRef File;
  std::string Kernel;
};

struct Comparison {
  StringRef Title;
  Launch How;
  Program Ours, Baseline;
  StringRef BaselineTitle;
};

struct Outcome {
  float Milliseconds;
  /// In an order that does not depend on the schedule.
  std::vector<uint32_t> Results;
};

class Timings {
public:
  explicit Timings(Bench &B)
      : B(B), Pipe(Check(B.GPU.allocate(WAVELOWER_PIPE_HEADER_SIZE +
                                        Items * sizeof(uint32_t)))),
        Data(Check(B.GPU.allocate(Items * sizeof(uint32_t)))) {}

  void printComparisons();
  void printFolds();
  void printHeaderFolds();
  void printHandWritten();

private:
  Outcome measure(const Program &P, Launch How);
  float timeOfBaseline(const Program &P, Launch How, const Outcome &Ours);
  std::string compareFold(StringRef Fold, StringRef Type, uint32_t Size,
                          Source From);

  Bench &B;
  cuda::Pointer Pipe, Data;
};
} // namespace

Outcome Timings::measure(const Program &P, Launch How) {
  constexpr unsigned WarmUps = 3, Runs = 21;

  Work Kind = How.Kind;
  cuda::Kernel K = B.kernel(P.File, P.Kernel, How.Size);
  bool UsesPipe = Kind == Work::Write || Kind == Work::Read;
  std::vector<uint32_t> Values(Items), Zeros(Items);
  std::iota(Values.begin(), Values.end(), 1);
  WaveLowerPipeHeader Header{0, Kind == Work::Read ? Items : 0, Items};
  cuda::Pointer Packets = Pipe + WAVELOWER_PIPE_HEADER_SIZE;
  SmallVector<void *, 2> Arguments = {&Data};
  if (UsesPipe)
    Arguments = {&Pipe, &Data};
  uint64_t LocalAddress = Check(B.GPU.dynamicLocalAddress(K));
  if (How.LocalBytes)
    Arguments.push_back(&LocalAddress);
  cuda::Grid Grid{{How.Groups, 1, 1}, {How.Size, 1, 1}, How.LocalBytes};

  std::vector<float> Times;
  for (unsigned Run = 0; Run < WarmUps + Runs; ++Run) {
    B.upload(Packets, Kind == Work::Read ? Values : Zeros);
    B.upload(Data, Kind == Work::Read ? Zeros : Values);
    B.uploadPipeHeader(Pipe, Header);
    // A copy from the host may return before the GPU has the data.
    Check(B.GPU.download(&Header, Pipe, sizeof(Header)));
    float Time = Check(B.GPU.run(K, Grid, Arguments));
    if (Run >= WarmUps)
      Times.push_back(Time);
  }
  sort(Times);

  B.download(Values, Kind == Work::Write ? Packets : Data);
  if (UsesPipe)
    sort(Values);
  if (Kind == Work::ReduceForFirst)
    for (auto [Item, Value] : enumerate(Values))
      Value = Item % How.Size ? 0 : Value;
  return {Times[Runs / 2], Values};
}

float Timings::timeOfBaseline(const Program &P, Launch How,
                              const Outcome &Ours) {
  Outcome Theirs = measure(P, How);
  if (Ours.Results != Theirs.Results)
    Check(createStringError(P.Kernel +
                            ": the results differ from the baseline's"));
  return Theirs.Milliseconds;
}

void Timings::printComparisons() {
  constexpr Launch Write{Work::Write}, ForFirst{Work::ReduceForFirst},
      ForAll{Work::OtherCollective},
      OneGroup{Work::OtherCollective, GroupSize, 1};
  constexpr StringLiteral CAS = "compare-and-swap per warp",
                          Reduce = "`cub::BlockReduce`",
                          Scan = "`cub::BlockScan`",
                          Handed = "CUB's commutative raking and a broadcast",
                          Direct = "`group-fold=direct`";
  auto Ours = [](const char *Kernel) { return Program{"timed", Kernel}; };
  auto Theirs = [](const char *Kernel) { return Program{"baselines", Kernel}; };
  const Comparison Comparisons[] = {
      {"Pipe writes", Write, Ours("pipe_write"), Theirs("pipe_write"), CAS},
      {"Pipe reads", {Work::Read}, Ours("pipe_read"), Theirs("pipe_read"), CAS},
      {"Pipe writes, `group-claim`",
       Write,
       {"timed-group-claim", "pipe_write"},
       Theirs("plain_store"),
       "plain store"},
      {"Reduce, int", ForFirst, Ours("reduce_int_256"),
       Theirs("reduce_int_256"), Reduce},
      {"Reduce, float", ForFirst, Ours("reduce_float_256"),
       Theirs("reduce_float_256"), Reduce},
      {"Scan, int", ForAll, Ours("scan_int_256"), Theirs("scan_int_256"), Scan},
      {"Scan, float", ForAll, Ours("scan_float_256"), Theirs("scan_float_256"),
       Scan},
      {"Broadcast", ForAll, Ours("broadcast_int"), Theirs("broadcast_int"),
       "two barriers"},
      {"Reduce, int", ForAll, Ours("reduce_int_256"),
       Theirs("reduce_int_for_all"), Handed},
      {"Reduce, float", ForAll, Ours("reduce_float_256"),
       Theirs("reduce_float_for_all"), Handed},
      {"Reduce, float",
       ForAll,
       Ours("reduce_float_256"),
       {"timed-direct", "reduce_float_256"},
       Direct},
      {"Reduce, float, with no loop",
       ForAll,
       Ours("reduce_float_once"),
       {"timed-direct", "reduce_float_once"},
       Direct},
      {"Reduce, float, one group alone",
       OneGroup,
       Ours("reduce_float_256"),
       {"timed-direct", "reduce_float_256"},
       Direct},
  };

  outs() << "| Work | WaveLower, ms | Baseline | ms | Baseline / WaveLower "
            "|\n|---|--:|---|--:|--:|\n";
  for (const Comparison &C : Comparisons) {
    Outcome Own = measure(C.Ours, C.How);
    float Baseline = timeOfBaseline(C.Baseline, C.How, Own);
    outs() << formatv("| {0} | {1:F4} | {2} | {3:F4} | {4:F2} |\n", C.Title,
                      Own.Milliseconds, C.BaselineTitle, Baseline,
                      Baseline / Own.Milliseconds);
    outs().flush();
  }
}

/// The time of CUB's default algorithm over ours, then that of its fastest.
std::string Timings::compareFold(StringRef Fold, StringRef Type, uint32_t Size,
                                 Source From) {
  static constexpr StringLiteral OtherReductions[] = {"_commutative"},
                                 OtherScans[] = {"_memoize", "_warps"};
  bool IsScan = Fold == "scan";
  Launch How{IsScan ? Work::OtherCollective : Work::ReduceForFirst, Size};
  std::string Stem = (Fold + "_" + Type + "_").str(),
              Sized = Stem + utostr(Size);
  Outcome Own = measure(From == Source::Header
                            ? Program{"header", (Fold + "_" + Type).str()}
                            : Program{"timed", From == Source::StatedSize
                                                   ? Sized
                                                   : Stem + "unstated"},
                        How);
  float Default = timeOfBaseline({"baselines", Sized}, How, Own),
        Fastest = Default;
  for (StringRef Suffix :
       IsScan ? ArrayRef(OtherScans) : ArrayRef(OtherReductions))
    Fastest = std::min(
        Fastest, timeOfBaseline({"baselines", Sized + Suffix.str()}, How, Own));
  return formatv("{0:F2} ({1:F2})", Default / Own.Milliseconds,
                 Fastest / Own.Milliseconds);
}

constexpr uint32_t Sizes[] = {64, 128, 256, 512, 1024};

void Timings::printFolds() {
  outs() << "| Group size |";
  for (uint32_t Size : Sizes)
    outs() << ' ' << Size << " |";
  outs() << ' ' << GroupSize << ", unstated |\n|---|--:|--:|--:|--:|--:|--:|\n";
  for (StringRef Fold : {"reduce", "scan"})
    for (StringRef Type : {"int", "float", "long", "double"}) {
      outs() << "| `" << Fold << "`, " << Type << " | ";
      for (uint32_t Size : Sizes)
        outs() << compareFold(Fold, Type, Size, Source::StatedSize) << " | ";
      outs() << compareFold(Fold, Type, GroupSize, Source::UnstatedSize)
             << " |\n";
      outs().flush();
    }
}

void Timings::printHeaderFolds() {
  outs() << "| `device.hpp`, block size |";
  for (uint32_t Size : Sizes)
    outs() << ' ' << Size << " |";
  outs() << "\n|---|--:|--:|--:|--:|--:|\n";
  for (StringRef Fold : {"reduce", "scan"})
    for (StringRef Type : {"int", "float", "long", "double"}) {
      outs() << "| `" << Fold << "`, " << Type << " |";
      for (uint32_t Size : Sizes)
        outs() << ' ' << compareFold(Fold, Type, Size, Source::Header) << " |";
      outs() << '\n';
      outs().flush();
    }
}

void Timings::printHandWritten() {
  static constexpr std::pair<StringLiteral, StringLiteral> Collectives[] = {
      {"Tree sum, int", "tree_int"},
      {"Tree sum, float", "tree_float"},
      {"Scan, int", "scan_int"},
      {"Scan, float", "scan_float"}};
  outs() << "| Hand-written | Group size | Rewritten, ms | As it is, ms | "
            "Speed-up |\n|---|---|--:|--:|--:|\n";
  for (auto [Title, Stem] : Collectives)
    for (bool IsStated : {true, false}) {
      std::string Size = IsStated ? utostr(GroupSize) : "unstated",
                  Kernel = (Stem + "_" + Size).str();
      Launch How{Work::OtherCollective};
      How.LocalBytes = IsStated ? 0 : GroupSize * sizeof(uint32_t);
      Outcome Own = measure({"hand-written", Kernel}, How);
      float AsItIs = timeOfBaseline({"hand-written-as-is", Kernel}, How, Own);
      outs() << formatv("| {0} | {1} | {2:F3} | {3:F3} | {4:F2} |\n", Title,
                        Size, Own.Milliseconds, AsItIs,
                        AsItIs / Own.Milliseconds);
      outs().flush();
    }
}

void gpubench::timeKernels(Bench &B) {
  Timings Tables(B);
  Tables.printComparisons();
  outs() << '\n';
  Tables.printFolds();
}

void gpubench::timeHeader(Bench &B) { Timings(B).printHeaderFolds(); }

void gpubench::timeHandWritten(Bench &B) { Timings(B).printHandWritten(); }
