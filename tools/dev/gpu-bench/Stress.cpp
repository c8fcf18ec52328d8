//===- Stress.cpp - Pipes under a million work-items ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bench.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <numeric>
#include <random>

using namespace llvm;
using namespace wavelower;
using namespace wavelower::gpubench;

/// As in stress.cl.
constexpr uint32_t Cells = 5;
constexpr uint32_t MaxCapacity = 4 * Items;

namespace {
struct Variant {
  std::string Name;
  bool Writes, IsMixed;
  cuda::Kernel Kernel;
};

/// Cells and packets start out as their own positions, so a copied value says
/// where it came from.
class Stress {
public:
  explicit Stress(Bench &B);
  /// Launches \p V once on a random pipe. Returns the claims that it refused.
  Expected<uint64_t> run(const Variant &V);

private:
  WaveLowerPipeHeader randomPipe(const Variant &V);
  Expected<uint64_t> verify(const Variant &V, const WaveLowerPipeHeader &Before,
                            const WaveLowerPipeHeader &After);

  Bench &B;
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a failure must repeat.
  std::mt19937_64 Random{1};
  std::vector<uint32_t> Positions, Copied;
  std::vector<uint8_t> Counts, Granted;
  cuda::Pointer PipeOnGPU, CellsOnGPU, CountsOnGPU, GrantedOnGPU;
};
} // namespace

Stress::Stress(Bench &B)
    : B(B), Positions(Items * Cells), Copied(Items * Cells), Counts(Items),
      Granted(Items),
      PipeOnGPU(Check(B.GPU.allocate(WAVELOWER_PIPE_HEADER_SIZE +
                                     Positions.size() * sizeof(uint32_t)))),
      CellsOnGPU(Check(B.GPU.allocate(Positions.size() * sizeof(uint32_t)))),
      CountsOnGPU(Check(B.GPU.allocate(Items))),
      GrantedOnGPU(Check(B.GPU.allocate(Items))) {
  std::iota(Positions.begin(), Positions.end(), 0);
}

/// Mostly too small for the launch, and often wrapped many times.
WaveLowerPipeHeader Stress::randomPipe(const Variant &V) {
  uint64_t Demand = V.IsMixed ? 3 * Items : Items;
  uint64_t Room =
      Random() % 4 ? Random() % (Demand + Demand / 8) : Random() % 1000;
  uint64_t Capacity = Room + 1 + Random() % (MaxCapacity - Room);
  uint64_t Read = Random() >> (2 + Random() % 62);
  return {Read, Read + (V.Writes ? Capacity - Room : Room), Capacity};
}

Expected<uint64_t> Stress::verify(const Variant &V,
                                  const WaveLowerPipeHeader &Before,
                                  const WaveLowerPipeHeader &After) {
  uint64_t First = V.Writes ? Before.WriteIndex : Before.ReadIndex;
  uint64_t Moved = (V.Writes ? After.WriteIndex : After.ReadIndex) - First;
  uint64_t Room =
      (V.Writes ? Before.ReadIndex + Before.Capacity : Before.WriteIndex) -
      First;
  if (Moved > Room || (V.Writes ? After.ReadIndex != Before.ReadIndex
                                : After.WriteIndex != Before.WriteIndex))
    return createStringError("an index is out of range");

  // For each cell, how many packets after the first its own is.
  constexpr uint32_t Nowhere = ~0U;
  std::vector<uint32_t> Places(Positions.size(), Nowhere);
  uint32_t FirstSlot = First % Before.Capacity;
  for (uint32_t Place = 0; V.Writes && Place < Moved; ++Place)
    if (uint32_t Cell = Copied[(FirstSlot + Place) % Before.Capacity];
        Cell < Places.size())
      Places[Cell] = Place;
  auto PlaceOf = [&](uint32_t Cell) -> uint64_t {
    if (V.Writes || Copied[Cell] >= Before.Capacity)
      return Places[Cell];
    return (Copied[Cell] + Before.Capacity - FirstSlot) % Before.Capacity;
  };

  std::vector<bool> Taken(Moved);
  uint64_t Packets = 0, Refused = 0;
  for (uint32_t Item = 0; Item < Items; ++Item)
    for (unsigned IsReservation = 0; IsReservation <= V.IsMixed;
         ++IsReservation) {
      uint32_t Count = IsReservation ? Counts[Item] : 1,
               Cell = Item * Cells + (IsReservation ? 0 : Cells - 1);
      if (Count && !(Granted[Item] >> IsReservation & 1)) {
        if (Count <= Room - Moved)
          return createStringError("work-item " + Twine(Item) +
                                   " was refused a claim that fits");
        ++Refused;
        continue;
      }
      for (uint32_t K = 0; K < Count; ++K, ++Packets) {
        uint64_t Place = PlaceOf(Cell + K);
        if (Place >= Moved || Taken[Place] || Place != PlaceOf(Cell) + K)
          return createStringError("a packet of work-item " + Twine(Item) +
                                   " is lost, repeated or out of place");
        Taken[Place] = true;
      }
    }
  if (Packets != Moved)
    return createStringError("the index moved by " + Twine(Moved) + " for " +
                             Twine(Packets) + " packets");
  return Refused;
}

Expected<uint64_t> Stress::run(const Variant &V) {
  WaveLowerPipeHeader Before = randomPipe(V), After;
  if (V.IsMixed)
    for (uint8_t &Count : Counts)
      Count = Random() % Cells;
  cuda::Pointer Packets = PipeOnGPU + WAVELOWER_PIPE_HEADER_SIZE;
  cuda::Pointer Source = V.Writes ? CellsOnGPU : Packets,
                Destination = V.Writes ? Packets : CellsOnGPU;
  fill(Copied, ~0U);
  B.uploadPipeHeader(PipeOnGPU, Before);
  B.upload(Source, Positions);
  B.upload(Destination, Copied);
  B.upload(CountsOnGPU, Counts);

  Check(B.GPU.run(V.Kernel, WholeGrid,
                  {&PipeOnGPU, &CellsOnGPU, &CountsOnGPU, &GrantedOnGPU}));
  Check(B.GPU.download(&After, PipeOnGPU, sizeof(After)));
  B.download(Copied, Destination);
  B.download(Granted, GrantedOnGPU);
  return verify(V, Before, After);
}

void gpubench::stressPipes(Bench &B, unsigned Launches) {
  std::vector<Variant> Variants;
  for (StringRef File : {"stress", "stress-group-claim"})
    for (bool Writes : {true, false})
      for (bool IsMixed : {false, true}) {
        std::string Name = (Twine(Writes ? "write" : "read") +
                            (IsMixed ? "_mixed" : "_singles"))
                               .str();
        Variants.push_back({(File + ": " + Name).str(), Writes, IsMixed,
                            B.kernel(File, Name)});
      }

  Stress Test(B);
  unsigned RanOut = 0;
  for (unsigned Launch = 0; Launch < Launches; ++Launch) {
    const Variant &V = Variants[Launch % Variants.size()];
    Expected<uint64_t> Refused = Test.run(V);
    if (!Refused)
      Check(createStringError(formatv("launch {0} ({1}): {2}", Launch, V.Name,
                                      toString(Refused.takeError()))));
    RanOut += *Refused != 0;
  }
  outs() << formatv("{0} launches of {1} work-items, {2} of them overfilled or "
                    "over-read: no packet lost or repeated\n",
                    Launches, Items, RanOut);
}
