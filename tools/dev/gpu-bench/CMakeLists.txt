# The program and its kernels land in one folder, which can be copied to a
# machine that has a GPU. Only the target gpu-bench-kernels needs nvcc.
set(folder ${PROJECT_BINARY_DIR}/gpu-bench)
set(WAVELOWER_GPU sm_90 CACHE STRING "The NVIDIA chip that gpu-bench's kernels are for")

add_executable(gpu-bench gpu-bench.cpp Search.cpp Streaming.cpp Stress.cpp Timings.cpp)
wavelower_use_llvm(gpu-bench)
target_include_directories(gpu-bench PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(gpu-bench PRIVATE WaveLowerCuda)
set_target_properties(gpu-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})

add_custom_command(OUTPUT ${folder}/baselines.ptx
  COMMAND nvcc -arch=${WAVELOWER_GPU} -O3 -ptx ${CMAKE_CURRENT_SOURCE_DIR}/baselines.cu
          -I${PROJECT_SOURCE_DIR}/include -o ${folder}/baselines.ptx
  DEPENDS baselines.cu ${PROJECT_SOURCE_DIR}/include/wavelower/pipe.h VERBATIM)
set(kernels ${folder}/baselines.ptx)

add_custom_command(OUTPUT ${folder}/header.ptx
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang --offload-arch=${WAVELOWER_GPU} --offload-device-only
          -Wno-unknown-cuda-version -O3 -fpass-plugin=$<TARGET_FILE:WaveLower>
          -I${PROJECT_SOURCE_DIR}/include -S ${CMAKE_CURRENT_SOURCE_DIR}/header.cu
          -o ${folder}/header.ptx
  DEPENDS header.cu ${PROJECT_SOURCE_DIR}/include/wavelower/device.hpp WaveLower VERBATIM)
list(APPEND kernels ${folder}/header.ptx)

# Further arguments are options of the pass.
function(add_kernels name source)
  list(TRANSFORM ARGN PREPEND "-mllvm=-wave-lower-")
  add_custom_command(OUTPUT ${folder}/${name}.ptx
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang -cl-std=CL2.0 -target nvptx64-nvidia-cuda
            -march=${WAVELOWER_GPU} --cuda-feature=-ptx42 -O3 -nogpulib -Xclang -cl-ext=+all
            -fpass-plugin=$<TARGET_FILE:WaveLower> ${ARGN}
            -S ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${folder}/${name}.ptx
    DEPENDS ${source} WaveLower VERBATIM)
  set(kernels ${kernels} ${folder}/${name}.ptx PARENT_SCOPE)
endfunction()

add_kernels(timed timed.cl)
add_kernels(timed-group-claim timed.cl group-claim)
add_kernels(timed-direct timed.cl group-fold=direct)
add_kernels(stress stress.cl)
add_kernels(stress-group-claim stress.cl group-claim)
add_kernels(streaming streaming.cl pipes=streaming)
add_kernels(search ../../../examples/search.cl pipes=streaming)
add_kernels(hand-written hand-written.cl)
add_kernels(hand-written-as-is hand-written.cl idioms=false)

add_custom_target(gpu-bench-hand-written
  DEPENDS gpu-bench ${folder}/hand-written.ptx ${folder}/hand-written-as-is.ptx)
add_custom_target(gpu-bench-kernels DEPENDS gpu-bench ${kernels})
