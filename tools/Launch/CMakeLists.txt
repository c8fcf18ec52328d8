wavelower_add_library(WaveLowerLaunch
  CommandLine.cpp
  ElementType.cpp
  Launch.cpp
  Results.cpp)
target_include_directories(WaveLowerLaunch PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_include_directories(WaveLowerLaunch PRIVATE ${PROJECT_SOURCE_DIR}/include)
