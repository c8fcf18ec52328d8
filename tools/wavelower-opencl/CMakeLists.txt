wavelower_add_tool(wavelower-opencl-worker wavelower-opencl-worker.cpp)
target_link_libraries(wavelower-opencl-worker PRIVATE WaveLowerOpenCLWorker)
add_dependencies(wavelower-opencl-worker WaveLower WaveLowerGuard)

wavelower_add_tool(wavelower-opencl wavelower-opencl.cpp)
target_link_libraries(wavelower-opencl PRIVATE WaveLowerSim)
target_compile_definitions(wavelower-opencl PRIVATE WAVELOWER_VERSION="${PROJECT_VERSION}")
add_dependencies(wavelower-opencl
  wavelower-opencl-worker WaveLowerOpenCLLayer WaveLowerOpenCLDevice)
