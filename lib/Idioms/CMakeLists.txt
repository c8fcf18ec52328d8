wavelower_add_layer(Idioms USES Analysis Target SOURCES
  Atomics.cpp
  Context.cpp
  Contraction.cpp
  Ladders.cpp
  LaneValues.cpp
  NeededLanes.cpp
  ShuffleLoops.cpp
  ShufflePlan.cpp
  Shuffles.cpp
  Steps.cpp
  Stretches.cpp)
add_subdirectory(AtomicLoops)
add_subdirectory(Networks)
