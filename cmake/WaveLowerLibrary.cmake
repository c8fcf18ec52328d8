# WaveLower::WaveLower, the one target that another project links. It is apart
# from WaveLowerCore because a program needs LLVM linked and the plugin must not.

add_library(WaveLowerLibrary INTERFACE)
add_library(WaveLower::WaveLower ALIAS WaveLowerLibrary)
set_target_properties(WaveLowerLibrary PROPERTIES EXPORT_NAME WaveLower)
target_link_libraries(WaveLowerLibrary INTERFACE WaveLowerCore ${WAVELOWER_LLVM_LIBS})
target_include_directories(WaveLowerLibrary SYSTEM INTERFACE
                           "$<BUILD_INTERFACE:${LLVM_INCLUDE_DIRS}>")
target_compile_features(WaveLowerLibrary INTERFACE cxx_std_17)
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(WaveLowerLibrary INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
endif()
