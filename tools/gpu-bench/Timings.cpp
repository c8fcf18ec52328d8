//===- Timings.cpp - WaveLower's kernels beside baselines -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bench.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <numeric>

using namespace llvm;
using namespace wavelower;
using namespace wavelower::gpubench;

namespace {
enum class Work { Write, Read, Reduce, OtherCollective };

struct Comparison {
  StringRef Title;
  Work Kind;
  StringRef File, Kernel, Baseline, BaselineTitle;
};

struct Outcome {
  float Milliseconds;
  /// In an order that does not depend on the schedule.
  std::vector<uint32_t> Results;
};
} // namespace

constexpr Comparison Comparisons[] = {
    {"Pipe writes", Work::Write, "timed", "pipe_write", "pipe_write",
     "compare-and-swap per warp"},
    {"Pipe reads", Work::Read, "timed", "pipe_read", "pipe_read",
     "compare-and-swap per warp"},
    {"Pipe writes, `group-claim`", Work::Write, "timed-group-claim",
     "pipe_write", "plain_store", "plain store"},
    {"Reduce, int", Work::Reduce, "timed", "reduce_int", "reduce_int",
     "`cub::BlockReduce`"},
    {"Reduce, float", Work::Reduce, "timed", "reduce_float", "reduce_float",
     "`cub::BlockReduce`"},
    {"Reduce, float", Work::OtherCollective, "timed", "reduce_float",
     "reduce_float_for_all", "`cub::BlockReduce` and a broadcast"},
    {"Reduce, float, stored by one item", Work::OtherCollective, "timed",
     "reduce_float_for_first", "reduce_float_for_first", "`cub::BlockReduce`"},
    {"Scan, int", Work::OtherCollective, "timed", "scan_int", "scan_int",
     "`cub::BlockScan`"},
    {"Scan, float", Work::OtherCollective, "timed", "scan_float", "scan_float",
     "`cub::BlockScan`"},
    {"Broadcast", Work::OtherCollective, "timed", "broadcast_int",
     "broadcast_int", "two barriers"},
};

static Outcome measure(Bench &B, cuda::Kernel K, Work Kind, cuda::Pointer Pipe,
                       cuda::Pointer Data) {
  constexpr unsigned WarmUps = 3, Runs = 21;

  bool UsesPipe = Kind == Work::Write || Kind == Work::Read;
  std::vector<uint32_t> Values(Items), Zeros(Items);
  std::iota(Values.begin(), Values.end(), 1);
  PipeHeader Header{0, Kind == Work::Read ? Items : 0, Items, {}};
  cuda::Pointer Packets = Pipe + sizeof(Header);
  SmallVector<void *, 2> Arguments = {&Data};
  if (UsesPipe)
    Arguments = {&Pipe, &Data};

  std::vector<float> Times;
  for (unsigned Run = 0; Run < WarmUps + Runs; ++Run) {
    B.upload(Packets, Kind == Work::Read ? Values : Zeros);
    B.upload(Data, Kind == Work::Read ? Zeros : Values);
    Check(B.GPU.upload(Pipe, &Header, sizeof(Header)));
    // A copy from the host may return before the GPU has the data.
    Check(B.GPU.download(&Header, Pipe, sizeof(Header)));
    float Time = Check(B.GPU.run(K, WholeGrid, Arguments));
    if (Run >= WarmUps)
      Times.push_back(Time);
  }
  sort(Times);

  B.download(Values, Kind == Work::Write ? Packets : Data);
  if (UsesPipe)
    sort(Values);
  if (Kind == Work::Reduce)
    for (auto [Item, Value] : enumerate(Values))
      Value = Item % GroupSize ? 0 : Value;
  return {Times[Runs / 2], Values};
}

void gpubench::timeKernels(Bench &B) {
  cuda::Pointer Pipe =
      Check(B.GPU.allocate(sizeof(PipeHeader) + Items * sizeof(uint32_t)));
  cuda::Pointer Data = Check(B.GPU.allocate(Items * sizeof(uint32_t)));
  outs() << "| Work | WaveLower, ms | Baseline | ms | Baseline / WaveLower "
            "|\n|---|--:|---|--:|--:|\n";
  for (const Comparison &C : Comparisons) {
    Outcome Ours = measure(B, B.kernel(C.File, C.Kernel), C.Kind, Pipe, Data);
    Outcome Theirs =
        measure(B, B.kernel("baselines", C.Baseline), C.Kind, Pipe, Data);
    if (Ours.Results != Theirs.Results)
      Check(createStringError(C.Title +
                              ": the results differ from the baseline's"));
    outs() << formatv("| {0} | {1:F4} | {2} | {3:F4} | {4:F2} |\n", C.Title,
                      Ours.Milliseconds, C.BaselineTitle, Theirs.Milliseconds,
                      Theirs.Milliseconds / Ours.Milliseconds);
    outs().flush();
  }
}
