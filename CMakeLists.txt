cmake_minimum_required(VERSION 3.20)
project(WaveLower VERSION 0.1.0 LANGUAGES C CXX)

find_package(LLVM REQUIRED CONFIG)
if(NOT LLVM_VERSION_MAJOR MATCHES "^(19|22)$")
  message(FATAL_ERROR "WaveLower needs LLVM 19 or 22, not ${LLVM_PACKAGE_VERSION}. "
                      "Set LLVM_DIR, or use one of the CMake presets.")
endif()

include(cmake/WaveLowerTargets.cmake)

add_subdirectory(lib)
add_subdirectory(passes)
add_subdirectory(tools)
add_subdirectory(test)
