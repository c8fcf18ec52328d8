set(WAVELOWER_LIBCLC_DIR /usr/lib/clc CACHE PATH
    "Where wavelower-cc looks for libclc's bitcode")

wavelower_add_tool(wavelower-cc
  Build.cpp
  ChipCheck.cpp
  Commands.cpp
  Request.cpp
  Symbols.cpp
  Toolchain.cpp
  wavelower-cc.cpp)
target_compile_definitions(wavelower-cc PRIVATE
  WAVELOWER_LIBCLC_DIR="${WAVELOWER_LIBCLC_DIR}"
  WAVELOWER_LLVM_BIN_DIR="${LLVM_TOOLS_BINARY_DIR}"
  WAVELOWER_VERSION="${PROJECT_VERSION}")

# The driver finds this beside its own folder, as it does once installed.
set(header include/wavelower/opencl-extensions.h)
configure_file(${PROJECT_SOURCE_DIR}/${header} ${PROJECT_BINARY_DIR}/${header} COPYONLY)
