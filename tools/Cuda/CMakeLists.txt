wavelower_add_library(WaveLowerCuda Cuda.cpp)
target_include_directories(WaveLowerCuda PUBLIC ${PROJECT_SOURCE_DIR}/tools)
# Statically, so that its programs can be copied to a machine that has a GPU
# and no LLVM.
target_link_libraries(WaveLowerCuda PUBLIC
  $<TARGET_FILE:LLVMSupport> $<TARGET_FILE:LLVMDemangle> ${CMAKE_DL_LIBS})
