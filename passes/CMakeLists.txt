wavelower_add_plugin(WaveLower Plugin.cpp)
target_compile_definitions(WaveLower PRIVATE WAVELOWER_VERSION="${PROJECT_VERSION}")
target_link_libraries(WaveLower PRIVATE WaveLowerCore)
