add_executable(wavelower-run wavelower-run.cpp)
wavelower_use_llvm(wavelower-run)
target_link_libraries(wavelower-run PRIVATE WaveLowerLaunch WaveLowerCuda)
install(TARGETS wavelower-run)
