if(TARGET WaveLowerDriver)
  add_subdirectory(wavelower-cc)
endif()
if(TARGET WaveLowerOpenCL)
  add_subdirectory(wavelower-opencl)
endif()

# The simulator decodes the output of either compiler with LLVM 22's
# disassembler, so the LLVM 19 build borrows it (WAVELOWER_SIM).
if(LLVM_VERSION_MAJOR EQUAL 22)
  add_subdirectory(Cuda)
  add_subdirectory(Launch)
  add_subdirectory(dev/gpu-bench)
  add_subdirectory(wavelower-run)
  add_subdirectory(wavelower-sim)
endif()
add_subdirectory(wavelower-bench)
