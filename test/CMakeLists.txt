set(WAVELOWER_SIM ${PROJECT_BINARY_DIR}/bin/wavelower-sim CACHE FILEPATH
    "The simulator that the execution tests run")

find_program(WAVELOWER_LIT lit HINTS /usr/lib/llvm-22/bin ${LLVM_TOOLS_BINARY_DIR}
             DOC "LLVM's test runner")
find_package(GTest QUIET)
if(NOT TARGET GTest::gmock)
  set(GTest_FOUND FALSE)
endif()
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_subdirectory(fuzz)
add_subdirectory(Unit)

# A layer that calls one which it may not use fails to link here.
foreach(layer ${WAVELOWER_LAYERS})
  wavelower_objects_of(objects ${layer})
  add_library(${layer}Alone MODULE ${objects})
  target_link_libraries(${layer}Alone PRIVATE ${layer} ${WAVELOWER_LLVM_LIBS})
  target_link_options(${layer}Alone PRIVATE LINKER:--no-undefined)
  set_target_properties(${layer}Alone PROPERTIES LINKER_LANGUAGE CXX
                        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/layers)
endforeach()

# The tests compile these themselves. This target only gives clang-tidy their flags.
if(LLVM_VERSION_MAJOR EQUAL 22)
  add_library(WaveLowerLintOnly OBJECT EXCLUDE_FROM_ALL
    ${PROJECT_SOURCE_DIR}/examples/embed/embed.cpp
    ${PROJECT_SOURCE_DIR}/tools/dev/empty-pipe.c
    ${PROJECT_SOURCE_DIR}/tools/dev/opencl-overhead.c
    ${PROJECT_SOURCE_DIR}/tools/wavelower-bench/pipe-layout.c
    Packaging/Inputs/llvm/opt.cpp
    Packaging/Inputs/pipe-host.c)
  target_link_libraries(WaveLowerLintOnly PRIVATE WaveLower::WaveLower)
endif()

# The tests use everything that the target `all` builds.
function(check_depends_on_folder folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target ${targets})
    get_target_property(excluded ${target} EXCLUDE_FROM_ALL)
    if(NOT excluded)
      add_dependencies(check-wavelower ${target})
    endif()
  endforeach()
  get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(child ${children})
    check_depends_on_folder(${child})
  endforeach()
endfunction()

add_custom_target(check-wavelower
  COMMAND ${WAVELOWER_LIT} -sv --show-unsupported ${CMAKE_CURRENT_BINARY_DIR}
  USES_TERMINAL VERBATIM)
check_depends_on_folder(${PROJECT_SOURCE_DIR})
