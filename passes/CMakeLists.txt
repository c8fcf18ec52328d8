# The plugin takes LLVM from the program that loads it.
add_library(WaveLower MODULE Plugin.cpp)
wavelower_use_llvm(WaveLower)
set_target_properties(WaveLower PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden)
target_compile_definitions(WaveLower PRIVATE WAVELOWER_VERSION="${PROJECT_VERSION}")
target_link_libraries(WaveLower PRIVATE WaveLowerCore)
