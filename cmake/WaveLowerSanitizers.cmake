# Clang and opt are not instrumented, so the plugin needs the sanitizers' runtime
# as a shared library, which the tests preload.

option(WAVELOWER_SANITIZERS "Build with clang's ASan and UBSan" OFF)
if(WAVELOWER_SANITIZERS)
  execute_process(
    COMMAND ${CMAKE_CXX_COMPILER}
            -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
    OUTPUT_VARIABLE WAVELOWER_SANITIZER_RUNTIME OUTPUT_STRIP_TRAILING_WHITESPACE)
  cmake_path(GET WAVELOWER_SANITIZER_RUNTIME PARENT_PATH runtime_dir)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined -shared-libsan LINKER:-rpath,${runtime_dir})
endif()
