wavelower_add_layer(Target USES Support SOURCES
  AMDGPU/AMDGPUABI.cpp
  AMDGPU/AMDGPUDPP.cpp
  AMDGPU/AMDGPUDispatch.cpp
  AMDGPU/AMDGPUFolds.cpp
  AMDGPU/AMDGPULanes.cpp
  AMDGPU/AMDGPUMemory.cpp
  AMDGPU/AMDGPUMoves.cpp
  AMDGPU/AMDGPUPlatform.cpp
  AMDGPU/AMDGPUShuffler.cpp
  AMDGPU/AMDGPUSplitWave.cpp
  AMDGPU/AMDGPUWorkarounds.cpp
  Leader.cpp
  Memory.cpp
  Platform.cpp
  SplitWave.cpp)
if(LLVM_VERSION_MAJOR GREATER_EQUAL 22)
  target_sources(WaveLowerTarget PRIVATE
    NVPTX/NVPTXMemory.cpp
    NVPTX/NVPTXPlatform.cpp
    NVPTX/NVPTXShuffler.cpp
    NVPTX/NVPTXWave.cpp)
endif()
