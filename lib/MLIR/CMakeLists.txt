# The MLIR plugin, if this LLVM is 22 and has MLIR's headers and mlir-tblgen.
option(WAVELOWER_MLIR "Build the MLIR plugin if MLIR is installed" ON)
set(tblgen ${LLVM_TOOLS_BINARY_DIR}/mlir-tblgen)
find_path(WAVELOWER_MLIR_INCLUDE_DIR mlir/IR/OpBase.td
          PATHS ${LLVM_INCLUDE_DIRS} NO_DEFAULT_PATH)
if(NOT (WAVELOWER_MLIR AND LLVM_VERSION_MAJOR EQUAL 22
        AND WAVELOWER_MLIR_INCLUDE_DIR AND EXISTS ${tblgen}))
  message(STATUS "The MLIR plugin is not built: it needs MLIR 22's headers and mlir-tblgen")
  return()
endif()

function(wavelower_tablegen output generator)
  add_custom_command(OUTPUT ${output} DEPENDS WaveOps.td
    COMMAND ${tblgen} -gen-${generator} -dialect=wave -attrdefs-dialect=wave
            -I${WAVELOWER_MLIR_INCLUDE_DIR}
            ${CMAKE_CURRENT_SOURCE_DIR}/WaveOps.td -o ${output})
  target_sources(WaveLowerDialect PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${output})
endfunction()

add_library(WaveLowerDialect OBJECT
  AttachTarget.cpp Serializer.cpp WaveDialect.cpp WaveToLLVM.cpp
  ${PROJECT_SOURCE_DIR}/passes/MLIR/Plugin.cpp)
wavelower_use_llvm(WaveLowerDialect)
target_compile_definitions(WaveLowerDialect PRIVATE WAVELOWER_VERSION="${PROJECT_VERSION}"
  WAVELOWER_LLVM_BIN_DIR="${LLVM_TOOLS_BINARY_DIR}")
target_include_directories(WaveLowerDialect PRIVATE
  ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/lib)
target_include_directories(WaveLowerDialect SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

set(parts Dialect Enums Attrs Types Ops)
set(generators dialect enum attrdef typedef op)
foreach(part generator IN ZIP_LISTS parts generators)
  wavelower_tablegen(Wave${part}.h.inc ${generator}-decls)
  wavelower_tablegen(Wave${part}.cpp.inc ${generator}-defs)
endforeach()

wavelower_add_plugin(WaveLowerMLIR WaveLowerDialect ${layers})
