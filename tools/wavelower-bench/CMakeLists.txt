# The build tree gets the layout of an installation, with links to the sources.
set(home share/wavelower/bench)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${home})
foreach(folder kernels hip-kernels hand-written-kernels wavelower_bench)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/${home}/${folder}
       SYMBOLIC)
endforeach()
configure_file(wavelower-bench.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/wavelower-bench COPYONLY)

# Where the tools are that this tree does not hold. WAVELOWER_SIM is the
# simulator that a build for an older LLVM borrows.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${home}/tools.ini CONTENT [[
[tools]
llvm_major = @LLVM_VERSION_MAJOR@
llvm_bin = @LLVM_TOOLS_BINARY_DIR@
simulator = @WAVELOWER_SIM@
]] @ONLY)

# Python cannot include pipe.h, so a C program tells it the layout.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
             pipe-layout.c ${PROJECT_SOURCE_DIR}/include/wavelower/pipe.h)
try_run(layout_status layout_compiled ${CMAKE_CURRENT_BINARY_DIR}
        ${CMAKE_CURRENT_SOURCE_DIR}/pipe-layout.c
        CMAKE_FLAGS -DINCLUDE_DIRECTORIES=${PROJECT_SOURCE_DIR}/include
        COMPILE_OUTPUT_VARIABLE layout_log RUN_OUTPUT_VARIABLE layout)
if(NOT layout_compiled OR NOT layout_status EQUAL 0)
  message(FATAL_ERROR "pipe-layout.c failed:\n${layout_log}")
endif()
file(WRITE ${PROJECT_BINARY_DIR}/${home}/pipe-layout.json "${layout}")

install(PROGRAMS wavelower-bench.py DESTINATION bin RENAME wavelower-bench)
install(DIRECTORY kernels hip-kernels hand-written-kernels wavelower_bench DESTINATION ${home}
        PATTERN __pycache__ EXCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/${home}/tools.ini
              ${PROJECT_BINARY_DIR}/${home}/pipe-layout.json DESTINATION ${home})
