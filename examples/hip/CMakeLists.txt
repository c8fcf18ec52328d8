# A HIP program that is compiled with WaveLower's plugin.
cmake_minimum_required(VERSION 3.21)
project(RowSums LANGUAGES HIP)

find_file(WAVELOWER_PLUGIN WaveLower.so PATH_SUFFIXES lib REQUIRED)

add_executable(row-sums row-sums.hip)
target_compile_options(row-sums PRIVATE
  $<$<COMPILE_LANGUAGE:HIP>:-fpass-plugin=${WAVELOWER_PLUGIN}>)
