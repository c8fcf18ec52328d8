//===- Settings.h - What wavelower-opencl puts in the environment ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_OPENCL_SETTINGS_H
#define WAVELOWER_LIB_OPENCL_SETTINGS_H

#include "llvm/ADT/Twine.h"
#include <string>

namespace wavelower::opencl {

/// docs/opencl.md lists these for users who set them by hand.
namespace variable {
constexpr char Log[] = "WAVELOWER_OPENCL_LOG";
constexpr char CacheFolder[] = "WAVELOWER_OPENCL_CACHE_DIR";
constexpr char CacheMegabytes[] = "WAVELOWER_OPENCL_CACHE_SIZE";
constexpr char Variants[] = "WAVELOWER_OPENCL_VARIANTS";
constexpr char ExtraFeatures[] = "WAVELOWER_OPENCL_EXTRA_FEATURES";
constexpr char ROCmLibraries[] = "WAVELOWER_OPENCL_ROCM_LIBS";
constexpr char Cuda[] = "WAVELOWER_OPENCL_CUDA_PATH";
constexpr char Chip[] = "WAVELOWER_OPENCL_SIMULATE";
constexpr char Seed[] = "WAVELOWER_OPENCL_SEED";
constexpr char MaxSteps[] = "WAVELOWER_OPENCL_MAX_STEPS";
constexpr char RaceCheck[] = "WAVELOWER_OPENCL_RACE_CHECK";
} // namespace variable

struct Settings {
  /// The folder that holds our bin, lib and include.
  std::string Root;
  /// Empty for no log, and - for standard error.
  std::string LogFile;
  /// Empty for no cache.
  std::string CacheFolder;
  uint64_t CacheBytes;
  /// The most specialised copies of one kernel.
  unsigned Variants;
  bool AddsFeatures;
  /// Empty if the vendor's library is not installed.
  std::string ROCmLibraries, CudaFolder;
};

/// Read once, at the first call.
const Settings &settings();

uint64_t numberFromEnvironment(const char *Name, uint64_t Default);

/// Appends \p Line to the log, if there is one.
void log(const llvm::Twine &Line);

} // namespace wavelower::opencl

#endif
