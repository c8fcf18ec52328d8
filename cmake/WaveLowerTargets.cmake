# How every WaveLower target is compiled and where it lands. The build folder
# and an installed tree have the same bin, lib and include, which wavelower-cc
# relies on.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
# That leaves out an LLVM that lies within the checkout.
list(APPEND CMAKE_INSTALL_RPATH ${LLVM_LIBRARY_DIRS})

set(WAVELOWER_LLVM_COMPONENTS Analysis CodeGen Core Demangle InstCombine MC Passes ScalarOpts
                              Support Target TargetParser TransformUtils)
if(TARGET LLVM)
  set(WAVELOWER_LLVM_LIBS LLVM)
elseif(NOT LLVM_EXTERNAL_WAVELOWER_SOURCE_DIR)
  llvm_map_components_to_libnames(WAVELOWER_LLVM_LIBS ${WAVELOWER_LLVM_COMPONENTS}
    ${LLVM_TARGETS_TO_BUILD} BitReader BitWriter IRReader Linker MCDisassembler Object Option)
endif()

# Compiles a target against LLVM's headers, the way that LLVM was compiled.
function(wavelower_use_llvm target)
  target_compile_features(${target} PRIVATE cxx_std_17)
  target_include_directories(${target} SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Werror=switch -Wno-unused-parameter -Wno-missing-field-initializers
    $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-redundant-move>
    -fno-exceptions $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()

# wavelower_add_library(name source...): a static library.
function(wavelower_add_library name)
  add_library(${name} STATIC ${ARGN})
  wavelower_use_llvm(${name})
endfunction()

# wavelower_add_tool(name source...): a program in bin/, linked with LLVM.
function(wavelower_add_tool name)
  add_executable(${name} ${ARGN})
  wavelower_use_llvm(${name})
  target_link_libraries(${name} PRIVATE ${WAVELOWER_LLVM_LIBS})
  if(name MATCHES "-fuzzer$")
    # libFuzzer's own libraries would load before a shared runtime.
    target_link_options(${name} PRIVATE -static-libsan)
  else()
    install(TARGETS ${name} DESTINATION bin)
  endif()
endfunction()

# wavelower_objects_of(variable library...): without any precompiled header.
function(wavelower_objects_of variable)
  list(TRANSFORM ARGN REPLACE ".+" "$<FILTER:$<TARGET_OBJECTS:\\0>,INCLUDE,[.]o$>")
  set(${variable} ${ARGN} PARENT_SCOPE)
endfunction()

# wavelower_add_plugin(name library...): the libraries' objects as lib/name.so,
# which takes LLVM from the program that loads it. Its references to LLVM are
# weak, so that it loads into the wrong version far enough to say so.
function(wavelower_add_plugin name)
  wavelower_objects_of(objects ${ARGN})
  set(merged ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
  add_custom_command(OUTPUT ${merged} DEPENDS ${ARGN} ${objects}
    COMMAND ${CMAKE_LINKER} -r ${objects} -o ${merged}
    COMMAND ${CMAKE_OBJCOPY} --wildcard --weaken-symbol=*4llvm* --weaken-symbol=*4mlir* ${merged}
    COMMAND_EXPAND_LISTS VERBATIM)
  add_library(${name} MODULE ${PROJECT_SOURCE_DIR}/passes/HostCheck.cpp ${merged})
  wavelower_use_llvm(${name})
  set_target_properties(${name} PROPERTIES PREFIX "")
endfunction()
