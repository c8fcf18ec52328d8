# The plugin as one of LLVM_EXTERNAL_PROJECTS. LLVM makes it a module, or with
# LLVM_WAVELOWER_LINK_INTO_TOOLS a part of opt and clang.

set(definitions WAVELOWER_VERSION="${PROJECT_VERSION}")
if(LLVM_WAVELOWER_LINK_INTO_TOOLS)
  # LLVM defines this on a target that compiles nothing.
  list(APPEND definitions LLVM_WAVELOWER_LINK_INTO_TOOLS)
  set(LLVM_LINK_COMPONENTS ${WAVELOWER_LLVM_COMPONENTS})
endif()
include_directories($<TARGET_PROPERTY:WaveLowerCore,INTERFACE_INCLUDE_DIRECTORIES>)
set_source_files_properties(passes/Plugin.cpp PROPERTIES COMPILE_DEFINITIONS "${definitions}")
add_llvm_pass_plugin(WaveLower passes/Plugin.cpp PARTIAL_SOURCES_INTENDED
                     DEPENDS intrinsics_gen)

# As objects, so that LLVM has no second library of ours to export.
wavelower_objects_of(objects ${WAVELOWER_LAYERS})
target_sources(WaveLower PRIVATE ${objects})
