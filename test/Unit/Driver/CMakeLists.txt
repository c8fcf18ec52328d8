wavelower_add_unittest(Driver BuildTest.cpp)
add_dependencies(WaveLowerDriverTests WaveLower WaveLowerGuard)
target_compile_definitions(WaveLowerDriverTests PRIVATE WAVELOWER_ROOT="${PROJECT_BINARY_DIR}")
