if(NOT GTest_FOUND)
  message(STATUS "The unit tests are not built: they need GoogleTest and GoogleMock")
  return()
endif()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# wavelower_add_unittest(layer source...): tests of the library WaveLower<layer>.
function(wavelower_add_unittest layer)
  set(name WaveLower${layer}Tests)
  add_executable(${name} ${ARGN})
  wavelower_use_llvm(${name})
  target_link_libraries(${name} PRIVATE
    WaveLower${layer} ${WAVELOWER_LLVM_LIBS} GTest::gmock GTest::gtest_main)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/Unit)
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
  cmake_path(GET list PARENT_PATH folder)
  cmake_path(GET folder FILENAME layer)
  if(TARGET WaveLower${layer})
    add_subdirectory(${layer})
  endif()
endforeach()
