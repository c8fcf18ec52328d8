wavelower_add_tool(wavelower-sim wavelower-sim.cpp)
target_link_libraries(wavelower-sim PRIVATE WaveLowerLaunch WaveLowerSim)

option(WAVELOWER_FUZZERS "Build the libFuzzer targets" OFF)
if(WAVELOWER_FUZZERS)
  # Its own copy of the loader, so that the simulator stays uninstrumented.
  wavelower_add_tool(wavelower-sim-loader-fuzzer fuzz/LoaderFuzzer.cpp
                     ${PROJECT_SOURCE_DIR}/lib/Sim/CodeObject.cpp)
  target_include_directories(wavelower-sim-loader-fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/lib)
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(wavelower-sim-loader-fuzzer PRIVATE -g ${sanitizers})
  target_link_options(wavelower-sim-loader-fuzzer PRIVATE ${sanitizers})
endif()
