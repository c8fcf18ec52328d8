wavelower_add_unittest(Sim
  AssemblyTest.cpp
  DecoderTest.cpp
  DeviceTest.cpp
  WaitCountersTest.cpp)
target_compile_definitions(WaveLowerSimTests PRIVATE
  WAVELOWER_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang")
