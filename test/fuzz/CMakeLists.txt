if(WAVELOWER_FUZZERS)
  # Its own copy of the recogniser, so that the plugin stays uninstrumented.
  get_target_property(sources WaveLowerBuiltins SOURCES)
  list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/lib/Builtins/)
  list(APPEND sources ${PROJECT_SOURCE_DIR}/lib/Support/Mangling.cpp)

  wavelower_add_tool(wavelower-recognizer-fuzzer RecognizerFuzzer.cpp ${sources})
  target_include_directories(wavelower-recognizer-fuzzer PRIVATE
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/lib)
  set_source_files_properties(${PROJECT_SOURCE_DIR}/lib/Builtins/Demangle.cpp
                              PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(wavelower-recognizer-fuzzer PRIVATE -g ${sanitizers})
  target_link_options(wavelower-recognizer-fuzzer PRIVATE ${sanitizers})
endif()
