//===- Streaming.cpp - Pipes with both ends running -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bench.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <random>

using namespace llvm;
using namespace wavelower;
using namespace wavelower::gpubench;

// Four groups for each of the 132 multiprocessors of an H100 or H200.
constexpr uint32_t Groups = 528, Quota = 16,
                   Packets = Groups / 2 * GroupSize * Quota;
constexpr uint32_t MaxStreamCapacity = 1 << 21, MaxPacketBytes = 64;

namespace {
class Streams {
public:
  explicit Streams(Bench &B)
      : B(B), Pipe(Check(B.GPU.allocate(
                  wavelower_pipe_size(MaxPacketBytes, MaxStreamCapacity)))),
        Log(Check(B.GPU.allocate(Packets * sizeof(uint32_t)))) {}

  /// Returns the milliseconds. Fails unless every packet arrives once, whole
  /// and in its writer's order.
  float run(cuda::Kernel K, uint32_t Capacity, uint64_t Start = 0,
            uint32_t Forms = 0);

private:
  Bench &B;
  cuda::Pointer Pipe, Log;
};
} // namespace

static bool isEachPacketOnceAndInOrder(ArrayRef<uint32_t> Numbers) {
  BitVector Seen(Packets);
  for (auto [Position, Number] : enumerate(Numbers)) {
    if (Number >= Packets || Seen[Number])
      return false;
    Seen.set(Number);
    for (size_t Before = alignDown(Position, Quota); Before < Position;
         ++Before)
      if (Numbers[Before] / Quota == Number / Quota && Numbers[Before] > Number)
        return false;
  }
  return true;
}

float Streams::run(cuda::Kernel K, uint32_t Capacity, uint64_t Start,
                   uint32_t Forms) {
  B.uploadPipeHeader(Pipe, {Start, Start, Capacity});
  std::vector<uint32_t> Numbers(Packets, UINT32_MAX);
  B.upload(Log, Numbers);
  float Milliseconds = Check(B.GPU.run(K, {{Groups, 1, 1}, {GroupSize, 1, 1}},
                                       {&Pipe, &Pipe, &Log, &Forms}));
  std::vector<uint64_t> Indices(2);
  B.download(Indices, Pipe);
  B.download(Numbers, Log);
  if (!isEachPacketOnceAndInOrder(Numbers) ||
      count(Indices, Start + Packets) != 2)
    Check(createStringError(formatv("packets went wrong through {0} slots from "
                                    "index {1}, with forms {2:x}",
                                    Capacity, Start, Forms)
                                .str()));
  return Milliseconds;
}

void gpubench::timeStreaming(Bench &B) {
  Streams Through(B);
  outs() << "| Capacity | Streaming, ms | Compare-and-swap, in order, ms | "
            "Speed-up |\n|--:|--:|--:|--:|\n";
  for (uint32_t Capacity : {1U << 10, 1U << 16, MaxStreamCapacity}) {
    auto Time = [&](StringRef File) {
      return medianOf(
          7, [&] { return Through.run(B.kernel(File, "stream"), Capacity); });
    };
    float Ours = Time("streaming"), Baseline = Time("baselines");
    outs() << formatv("| {0} | {1:F2} | {2:F1} | {3:F1} |\n", Capacity, Ours,
                      Baseline, Baseline / Ours);
    outs().flush();
  }
}

void gpubench::stressStreaming(Bench &B, unsigned Launches) {
  Streams Through(B);
  std::mt19937_64 Dice(Launches);
  for (unsigned Launch = 0; Launch < Launches; ++Launch) {
    // Room for a group's reservation at each end, and from there to plenty.
    uint32_t Least = 2 * GroupSize << Dice() % 12,
             Capacity = Least + Dice() % Least;
    uint64_t Starts[] = {0, (1ULL << 32) - Dice() % Packets, Dice() >> 2};
    uint64_t Start = Starts[Launch % std::size(Starts)];
    Through.run(B.kernel("streaming", "stress"), Capacity, Start,
                Launch % 4 ? Dice() : 0);
  }
  outs() << formatv("{0} streaming launches of {1} packets: none lost, torn, "
                    "repeated or out of order\n",
                    Launches, Packets);
}
