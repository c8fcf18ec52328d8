# A program that runs the pass in its own PassBuilder. It uses an installed
# WaveLower, or builds the one at WAVELOWER_GIT_URL.
cmake_minimum_required(VERSION 3.21)
project(Embed LANGUAGES C CXX)

if(WAVELOWER_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(WaveLower GIT_REPOSITORY ${WAVELOWER_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(WaveLower)
else()
  find_package(WaveLower 0.1 REQUIRED)
endif()

add_executable(embed embed.cpp)
target_link_libraries(embed PRIVATE WaveLower::WaveLower)
