set(WAVELOWER_LIBCLC_DIR /usr/lib/clc CACHE PATH
    "Where wavelower-cc looks for libclc's bitcode")

wavelower_add_library(WaveLowerDriver
  Build.cpp
  ChipCheck.cpp
  Commands.cpp
  Request.cpp
  Symbols.cpp
  Toolchain.cpp)
target_include_directories(WaveLowerDriver PUBLIC ${PROJECT_SOURCE_DIR}/lib)
target_compile_definitions(WaveLowerDriver PRIVATE
  WAVELOWER_LIBCLC_DIR="${WAVELOWER_LIBCLC_DIR}"
  WAVELOWER_LLVM_BIN_DIR="${LLVM_TOOLS_BINARY_DIR}")
