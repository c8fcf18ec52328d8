find_path(WAVELOWER_OPENCL_HEADERS CL/cl_layer.h)
if(NOT WAVELOWER_OPENCL_HEADERS OR NOT TARGET WaveLowerDriver OR NOT TARGET WaveLowerSim)
  message(STATUS "wavelower-opencl is not built: it needs wavelower-cc, wavelower-sim, and "
                 "OpenCL's headers, which Debian has in opencl-c-headers")
  return()
endif()

# What the layer, the device and the worker share. It uses only LLVM's Support.
wavelower_add_library(WaveLowerOpenCL
  Archive.cpp
  Binary.cpp
  BuildOptions.cpp
  Cache.cpp
  Features.cpp
  Job.cpp
  Settings.cpp)
target_include_directories(WaveLowerOpenCL PUBLIC
  ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/lib)
target_include_directories(WaveLowerOpenCL SYSTEM PUBLIC ${WAVELOWER_OPENCL_HEADERS})

wavelower_add_library(WaveLowerOpenCLWorker
  Worker/Compile.cpp
  Worker/Gains.cpp
  Worker/Kernels.cpp
  Worker/Link.cpp
  Worker/Math.cpp
  Worker/Worker.cpp)
target_link_libraries(WaveLowerOpenCLWorker PUBLIC WaveLowerOpenCL WaveLowerDriver WaveLowerSupport)

# A library that the loader opens. It exports only OpenCL's entry points.
function(add_loaded_library name)
  add_library(${name} MODULE ${ARGN})
  wavelower_use_llvm(${name})
  set_target_properties(${name} PROPERTIES PREFIX "")
  target_link_libraries(${name} PRIVATE WaveLowerOpenCL)
  target_link_options(${name} PRIVATE LINKER:--no-undefined LINKER:-z,nodelete
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
  target_precompile_headers(${name} PRIVATE Binary.h <llvm/Support/Error.h> <map> <mutex>)
  install(TARGETS ${name} DESTINATION lib)
endfunction()

add_loaded_library(WaveLowerOpenCLLayer
  Layer/Builds.cpp
  Layer/Devices.cpp
  Layer/Kernels.cpp
  Layer/Layer.cpp
  Layer/Pipes.cpp
  Layer/Programs.cpp
  Layer/Variants.cpp)
# A vendor's runtime may have an LLVM of its own, so the layer loads none. LLVM's
# targets for these archives would ask for zlib, zstd and Z3, which go unused.
target_link_libraries(WaveLowerOpenCLLayer PRIVATE
  $<TARGET_FILE:LLVMSupport> $<TARGET_FILE:LLVMDemangle>)

add_loaded_library(WaveLowerOpenCLDevice
  Device/Buffers.cpp
  Device/Commands.cpp
  Device/Entry.cpp
  Device/Kernels.cpp
  Device/Launches.cpp
  Device/Platform.cpp
  Device/Printf.cpp
  Device/Programs.cpp
  Device/SPIRV.cpp
  Device/Transfers.cpp)
target_link_libraries(WaveLowerOpenCLDevice PRIVATE WaveLowerDriver WaveLowerSim)
target_compile_definitions(WaveLowerOpenCLDevice PRIVATE WAVELOWER_VERSION="${PROJECT_VERSION}")
