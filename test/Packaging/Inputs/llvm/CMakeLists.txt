# Stands in for LLVM's top-level CMakeLists.txt, with the installed LLVM's own
# macros for external projects and plugins.
cmake_minimum_required(VERSION 3.21)
project(StandIn LANGUAGES C CXX)

find_package(LLVM REQUIRED CONFIG)
list(APPEND CMAKE_MODULE_PATH ${LLVM_CMAKE_DIR})
set(CMAKE_CXX_STANDARD 17)
set(LLVM_BINARY_DIR ${PROJECT_BINARY_DIR})
set(LLVM_LIBRARY_DIR ${PROJECT_BINARY_DIR}/lib)
set(LLVM_LIBRARY_OUTPUT_INTDIR ${PROJECT_BINARY_DIR}/lib)
set(LLVM_RUNTIME_OUTPUT_INTDIR ${PROJECT_BINARY_DIR}/bin)
set(LLVM_INSTALL_PACKAGE_DIR lib/cmake/llvm)
include(AddLLVM)
include(HandleLLVMOptions)
include_directories(${PROJECT_BINARY_DIR}/include ${LLVM_INCLUDE_DIRS})

add_llvm_external_project(WaveLower)
process_llvm_pass_plugins(GEN_CONFIG)

get_property(extensions GLOBAL PROPERTY LLVM_STATIC_EXTENSIONS)
add_executable(stand-in-opt opt.cpp)
target_link_libraries(stand-in-opt PRIVATE ${extensions} LLVMPasses)
