wavelower_add_tool(wavelower-cc wavelower-cc.cpp)
target_link_libraries(wavelower-cc PRIVATE WaveLowerDriver)
add_dependencies(wavelower-cc WaveLowerGuard)
target_compile_definitions(wavelower-cc PRIVATE WAVELOWER_VERSION="${PROJECT_VERSION}")

# The driver finds this beside its own folder, as it does once installed.
set(header include/wavelower/opencl-extensions.h)
configure_file(${PROJECT_SOURCE_DIR}/${header} ${PROJECT_BINARY_DIR}/${header} COPYONLY)
