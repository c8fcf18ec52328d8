//===- Search.cpp - Breadth-first search, in one launch and in many -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bench.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <chrono>
#include <random>

using namespace llvm;
using namespace wavelower;
using namespace wavelower::gpubench;

using Words = std::vector<uint32_t>;

constexpr uint32_t Side = 1024, Vertices = Side * Side, Unreached = UINT32_MAX;

namespace {
struct Graph {
  Words FirstEdge = {0}, Neighbours;

  explicit Graph(function_ref<Words(uint32_t)> NeighboursOf) {
    for (uint32_t Vertex = 0; Vertex < Vertices; ++Vertex) {
      append_range(Neighbours, NeighboursOf(Vertex));
      FirstEdge.push_back(Neighbours.size());
    }
  }

  Words distancesFromRoot() const {
    Words Distances(Vertices, Unreached), Queue = {0};
    Distances[0] = 0;
    for (size_t Next = 0; Next < Queue.size(); ++Next)
      for (uint32_t From = Queue[Next], Edge = FirstEdge[From];
           Edge < FirstEdge[From + 1]; ++Edge)
        if (uint32_t To = Neighbours[Edge]; Distances[To] == Unreached) {
          Distances[To] = Distances[From] + 1;
          Queue.push_back(To);
        }
    return Distances;
  }
};

/// Each way returns the host's milliseconds, and fails on a wrong distance.
class Search {
public:
  Search(Bench &B, const Graph &G)
      : Wanted(G.distancesFromRoot()), B(B), FirstEdge(copyOf(G.FirstEdge)),
        Neighbours(copyOf(G.Neighbours)), States(copyOf(Wanted)),
        Counter(copyOf({0})), Frontiers{copyOf(Wanted), copyOf(Wanted)},
        Pipe(Check(
            B.GPU.allocate(wavelower_pipe_size(sizeof(uint32_t), Vertices)))) {}

  float inOneLaunch(uint32_t Groups);
  float levelByLevel();

  const Words Wanted;

private:
  cuda::Pointer copyOf(const Words &From) {
    cuda::Pointer To = Check(B.GPU.allocate(From.size() * sizeof(uint32_t)));
    B.upload(To, From);
    return To;
  }
  float timeAndCheck(unsigned StateShift, function_ref<void()> Run);

  Bench &B;
  cuda::Pointer FirstEdge, Neighbours, States, Counter, Frontiers[2], Pipe;
};
} // namespace

float Search::timeAndCheck(unsigned StateShift, function_ref<void()> Run) {
  Words Found(Vertices, Unreached);
  Found[0] = 0;
  B.upload(States, Found);
  auto Start = std::chrono::steady_clock::now();
  Run();
  std::chrono::duration<float, std::milli> Time =
      std::chrono::steady_clock::now() - Start;
  B.download(Found, States);
  for (auto [State, Distance] : zip_equal(Found, Wanted))
    if ((State == Unreached ? State : State >> StateShift) != Distance)
      Check(createStringError("a search gave a wrong distance"));
  return Time.count();
}

float Search::inOneLaunch(uint32_t Groups) {
  cuda::Kernel K = B.kernel("search", "search");
  B.uploadPipeHeader(Pipe, {0, 1, Vertices});
  B.upload(Pipe + WAVELOWER_PIPE_HEADER_SIZE, Words{0});
  B.upload(Counter, Words{1});
  return timeAndCheck(1, [&] {
    Check(
        B.GPU.run(K, {{Groups, 1, 1}, {GroupSize, 1, 1}},
                  {&FirstEdge, &Neighbours, &States, &Counter, &Pipe, &Pipe}));
  });
}

float Search::levelByLevel() {
  cuda::Kernel K = B.kernel("streaming", "search_level");
  B.upload(Frontiers[0], Words{0});
  return timeAndCheck(0, [&] {
    Words Size = {1};
    for (uint32_t Distance = 1; Size[0]; ++Distance) {
      B.upload(Counter, Words{0});
      Check(B.GPU.run(
          K, {{divideCeil(Size[0], GroupSize), 1, 1}, {GroupSize, 1, 1}},
          {&FirstEdge, &Neighbours, &States, &Frontiers[(Distance - 1) % 2],
           Size.data(), &Frontiers[Distance % 2], &Counter, &Distance}));
      B.download(Size, Counter);
    }
  });
}

void gpubench::timeSearch(Bench &B) {
  auto InMesh = [](uint32_t Vertex) {
    Words Around;
    for (uint32_t Next : {Vertex - 1, Vertex + 1, Vertex - Side, Vertex + Side})
      if (Next < Vertices &&
          (Next / Side == Vertex / Side || Next % Side == Vertex % Side))
        Around.push_back(Next);
    return Around;
  };
  // NOLINTNEXTLINE(bugprone-random-generator-seed): the same graph each time.
  std::mt19937 Dice(Vertices);
  auto AtRandom = [&](uint32_t) {
    Words Around(8);
    for (uint32_t &Next : Around)
      Next = Dice() % Vertices;
    return Around;
  };
  outs() << "| Graph | Levels | One launch of 16 groups, ms | Of 132, ms | A "
            "launch for each level, ms |\n|---|--:|--:|--:|--:|\n";
  for (const auto &[Title, G] : {std::pair{"Mesh", Graph(InMesh)},
                                 {"Random, 8 edges each", Graph(AtRandom)}}) {
    Search Ways(B, G);
    uint32_t Levels = 0;
    for (uint32_t Distance : Ways.Wanted)
      Levels = std::max(Levels, Distance + 1);
    outs() << formatv("| {0} | {1} | {2:F2} | {3:F2} | {4:F2} |\n", Title,
                      Levels, medianOf(7, [&] { return Ways.inOneLaunch(16); }),
                      medianOf(7, [&] { return Ways.inOneLaunch(132); }),
                      medianOf(7, [&] { return Ways.levelByLevel(); }));
    outs().flush();
  }
}
