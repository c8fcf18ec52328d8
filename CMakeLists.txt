cmake_minimum_required(VERSION 3.21)
project(WaveLower VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Expands OpenCL's pipes, collectives and atomics into GPU code")

if(NOT LLVM_EXTERNAL_WAVELOWER_SOURCE_DIR)
  find_package(LLVM REQUIRED CONFIG HINTS /usr/lib/llvm-22 /usr/lib/llvm-19)
endif()
if(LLVM_VERSION_MAJOR LESS 19 OR LLVM_VERSION_MAJOR GREATER 22)
  message(FATAL_ERROR "WaveLower needs LLVM 19 to 22, not ${LLVM_VERSION_MAJOR}. "
                      "Set LLVM_DIR, or use one of the CMake presets.")
endif()

if(PROJECT_IS_TOP_LEVEL AND "WaveLower" IN_LIST LLVM_AVAILABLE_LIBS)
  message(FATAL_ERROR "The LLVM in ${LLVM_DIR} has WaveLower built in, and needs no plugin.")
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  set(WAVELOWER_MLIR OFF)
endif()

include(cmake/WaveLowerSanitizers.cmake)
include(cmake/WaveLowerTargets.cmake)
add_subdirectory(lib)

if(LLVM_EXTERNAL_WAVELOWER_SOURCE_DIR)
  include(cmake/WaveLowerInLLVM.cmake)
  return()
endif()

include(cmake/WaveLowerLibrary.cmake)
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(lib/Driver)
  add_subdirectory(lib/Sim)
  add_subdirectory(lib/OpenCL)
  add_subdirectory(passes)
  add_subdirectory(tools)
  add_subdirectory(test)
  include(cmake/WaveLowerPackage.cmake)
endif()
