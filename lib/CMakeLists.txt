wavelower_add_library(WaveLowerCore
  Builtins/AMD2014.cpp
  Builtins/Arguments.cpp
  Builtins/Builtin.cpp
  Builtins/Demangle.cpp
  Builtins/Intel.cpp
  Builtins/OpenCL.cpp
  Builtins/Recognizer.cpp
  Builtins/SPIRV.cpp
  Builtins/Table.cpp
  Builtins/TablePrinter.cpp
  Lowering/AsyncCopy.cpp
  Lowering/Atomics.cpp
  Lowering/Ballots.cpp
  Lowering/Batch.cpp
  Lowering/BuiltinFunctions.cpp
  Lowering/Calls.cpp
  Lowering/Diagnostics.cpp
  Lowering/Fences.cpp
  Lowering/Fold.cpp
  Lowering/FunctionLowering.cpp
  Lowering/KernelFacts.cpp
  Lowering/LaneMasks.cpp
  Lowering/Linkage.cpp
  Lowering/ModuleLowering.cpp
  Lowering/Passes.cpp
  Lowering/PipeClaim.cpp
  Lowering/PipeMemory.cpp
  Lowering/Pipes.cpp
  Lowering/Queries.cpp
  Lowering/RakingFold.cpp
  Lowering/Scratch.cpp
  Lowering/SharedClaims.cpp
  Lowering/SubGroup.cpp
  Lowering/Uniformity.cpp
  Lowering/WorkGroup.cpp
  Lowering/WorkItem.cpp
  SPIRV/AddressSpaces.cpp
  SPIRV/BuiltInVariables.cpp
  SPIRV/Retarget.cpp
  Support/Bits.cpp
  Support/Combiner.cpp
  Support/Compat.cpp
  Support/ControlFlow.cpp
  Support/Mangling.cpp
  Target/AMDGPU/AMDGPUABI.cpp
  Target/AMDGPU/AMDGPUDispatch.cpp
  Target/AMDGPU/AMDGPUFolds.cpp
  Target/AMDGPU/AMDGPULanes.cpp
  Target/AMDGPU/AMDGPUMemory.cpp
  Target/AMDGPU/AMDGPUPlatform.cpp
  Target/AMDGPU/AMDGPUWorkarounds.cpp
  Target/Memory.cpp
  Target/Platform.cpp
  ../passes/Options.cpp
  ../passes/Registration.cpp)
if(LLVM_VERSION_MAJOR GREATER_EQUAL 22)
  target_sources(WaveLowerCore PRIVATE
    Target/NVPTX/NVPTXMemory.cpp
    Target/NVPTX/NVPTXPlatform.cpp
    Target/NVPTX/NVPTXWave.cpp)
endif()
target_include_directories(WaveLowerCore PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
set_target_properties(WaveLowerCore PROPERTIES CXX_VISIBILITY_PRESET hidden)
# Parsing these is most of each file's compile time.
target_precompile_headers(WaveLowerCore PRIVATE
  <llvm/IR/IRBuilder.h> <llvm/IR/Module.h> <llvm/IR/PassManager.h>)

add_subdirectory(MLIR)
