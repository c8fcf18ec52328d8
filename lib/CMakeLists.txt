# wavelower_add_layer(name USES layer... SOURCES source...): the library
# WaveLower<name>. test/CMakeLists.txt links each with nothing but what it uses.
function(wavelower_add_layer layer)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;SOURCES")
  list(TRANSFORM arg_USES PREPEND WaveLower)
  set(name WaveLower${layer})
  wavelower_add_library(${name} ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC ${arg_USES})
  target_include_directories(${name} PUBLIC
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/lib)
  set_target_properties(${name} PROPERTIES CXX_VISIBILITY_PRESET hidden)
  if(LLVM_EXTERNAL_WAVELOWER_SOURCE_DIR)
    add_dependencies(${name} intrinsics_gen)
  endif()
  # Parsing these is most of each file's compile time.
  if(layer STREQUAL Support)
    target_precompile_headers(${name} PRIVATE
      <llvm/IR/IRBuilder.h> <llvm/IR/Module.h> <llvm/IR/PassManager.h>)
  else()
    target_precompile_headers(${name} REUSE_FROM WaveLowerSupport)
  endif()
endfunction()

set(layers Support Builtins Target Analysis Lowering Idioms SPIRV Passes)
foreach(layer ${layers})
  add_subdirectory(${layer})
endforeach()
list(TRANSFORM layers PREPEND WaveLower)
set(WAVELOWER_LAYERS ${layers} PARENT_SCOPE)

# All layers as the one library that is installed.
wavelower_objects_of(objects ${layers})
add_library(WaveLowerCore STATIC ${objects})
set_target_properties(WaveLowerCore PROPERTIES LINKER_LANGUAGE CXX)
target_include_directories(WaveLowerCore INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)

add_subdirectory(MLIR)
