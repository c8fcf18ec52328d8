wavelower_add_library(WaveLowerSim
  Assembly.cpp
  BitOperations.cpp
  CodeObject.cpp
  Conversions.cpp
  CrossLaneInstructions.cpp
  Decoder.cpp
  Dispatch.cpp
  FloatOperations.cpp
  IntegerOperations.cpp
  Memory.cpp
  MemoryInstructions.cpp
  Operation.cpp
  OperationTable.cpp
  RaceChecker.cpp
  ScalarInstructions.cpp
  Scheduler.cpp
  Simulator.cpp
  SoftFloat.cpp
  VectorInstructions.cpp
  Wave.cpp)
target_link_libraries(WaveLowerSim PUBLIC WaveLowerLaunch)
# The host must round where the GPU does, and nowhere else.
target_compile_options(WaveLowerSim PRIVATE -ffp-contract=off -fno-math-errno)

wavelower_add_tool(wavelower-sim wavelower-sim.cpp)
target_link_libraries(wavelower-sim PRIVATE WaveLowerSim)

option(WAVELOWER_FUZZERS "Build the libFuzzer targets" OFF)
if(WAVELOWER_FUZZERS)
  # Its own copy of the loader, so that the simulator stays uninstrumented.
  wavelower_add_tool(wavelower-sim-loader-fuzzer fuzz/LoaderFuzzer.cpp CodeObject.cpp)
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(wavelower-sim-loader-fuzzer PRIVATE -g ${sanitizers})
  target_link_options(wavelower-sim-loader-fuzzer PRIVATE ${sanitizers})
endif()
