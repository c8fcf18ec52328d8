# It decodes the output of every LLVM with the newest one's disassembler, so the
# builds for the others borrow it (WAVELOWER_SIM).
if(LLVM_VERSION_MAJOR LESS 22 OR NOT AMDGPU IN_LIST LLVM_TARGETS_TO_BUILD)
  message(STATUS "wavelower-sim is not built: it needs LLVM 22 with the AMDGPU target")
  return()
endif()

wavelower_add_library(WaveLowerSim
  Assembly.cpp
  BitOperations.cpp
  CodeObject.cpp
  Conversions.cpp
  CrossLaneInstructions.cpp
  Decoder.cpp
  Device.cpp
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
  WaitCounters.cpp
  WaitInstructions.cpp
  Wave.cpp
  WeakMemory.cpp)
target_link_libraries(WaveLowerSim PUBLIC ${WAVELOWER_LLVM_LIBS})
# The host must round where the GPU does, and nowhere else.
target_compile_options(WaveLowerSim PRIVATE -ffp-contract=off -fno-math-errno)
target_include_directories(WaveLowerSim PUBLIC ${PROJECT_SOURCE_DIR}/lib)
