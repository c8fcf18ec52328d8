set(WAVELOWER_LIBCLC_DIR /usr/lib/clc CACHE PATH
    "Where wavelower-cc looks for libclc's bitcode")

# Only clang's table of options is linked, and statically: loading all of
# libclang-cpp would slow every start.
if(LLVM_VERSION_MAJOR GREATER_EQUAL 22)
  set(options_library libclangOptions.a)
else()
  set(options_library libclangDriver.a)
endif()
find_library(WAVELOWER_CLANG_OPTIONS ${options_library}
             PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH)
find_path(WAVELOWER_CLANG_INCLUDE_DIR clang/Basic/Version.inc
          PATHS ${LLVM_INCLUDE_DIRS} NO_DEFAULT_PATH)
if(NOT WAVELOWER_CLANG_OPTIONS OR NOT WAVELOWER_CLANG_INCLUDE_DIR)
  message(STATUS "wavelower-cc is not built: it needs clang's headers and ${options_library}, "
                 "which Debian has in libclang-${LLVM_VERSION_MAJOR}-dev")
  return()
endif()

wavelower_add_library(WaveLowerDriver
  Build.cpp
  CodeFlags.cpp
  CodeSettings.cpp
  Commands.cpp
  IRInput.cpp
  LinkPlan.cpp
  LinkUnit.cpp
  LinkerFlags.cpp
  Request.cpp
  SPIRVInput.cpp
  Symbols.cpp
  Toolchain.cpp
  Workspace.cpp)
target_include_directories(WaveLowerDriver PUBLIC ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(WaveLowerDriver PRIVATE
  WaveLowerSupport ${WAVELOWER_CLANG_OPTIONS} ${WAVELOWER_LLVM_LIBS})
target_compile_definitions(WaveLowerDriver PRIVATE
  WAVELOWER_LIBCLC_DIR="${WAVELOWER_LIBCLC_DIR}"
  WAVELOWER_LLVM_BIN_DIR="${LLVM_TOOLS_BINARY_DIR}")

# The driver's own plugin takes LLVM from the program that loads it.
add_library(WaveLowerGuard MODULE Guard.cpp)
wavelower_use_llvm(WaveLowerGuard)
set_target_properties(WaveLowerGuard PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden)
target_link_libraries(WaveLowerGuard PRIVATE WaveLowerSupport)
install(TARGETS WaveLowerGuard DESTINATION lib)
