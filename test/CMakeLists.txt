set(WAVELOWER_SIM ${PROJECT_BINARY_DIR}/bin/wavelower-sim CACHE FILEPATH
    "The simulator that the execution tests run")

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_subdirectory(fuzz)
add_subdirectory(Unit)

# The tests compile these themselves. This target only gives clang-tidy their flags.
if(LLVM_VERSION_MAJOR EQUAL 22)
  add_library(WaveLowerLintOnly OBJECT EXCLUDE_FROM_ALL
    ${PROJECT_SOURCE_DIR}/examples/embed/embed.cpp
    Packaging/Inputs/llvm/opt.cpp
    Packaging/Inputs/pipe-host.c)
  target_link_libraries(WaveLowerLintOnly PRIVATE WaveLower::WaveLower)
endif()
