//===- Settings.cpp - What wavelower-opencl puts in the environment -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Settings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <dlfcn.h>

using namespace llvm;
using namespace wavelower;
using namespace wavelower::opencl;

static std::string fromEnvironment(const char *Name, StringRef Default = "") {
  std::string Value = sys::Process::GetEnv(Name).value_or("");
  return Value.empty() ? Default.str() : Value;
}

uint64_t opencl::numberFromEnvironment(const char *Name, uint64_t Default) {
  uint64_t Number;
  return to_integer(fromEnvironment(Name), Number, 10) ? Number : Default;
}

/// Our libraries are in lib, and our programs in bin.
static std::string findRoot() {
  Dl_info Self;
  dladdr(reinterpret_cast<void *>(&findRoot), &Self);
  SmallString<128> Path;
  std::ignore = sys::fs::real_path(Self.dli_fname, Path);
  return sys::path::parent_path(sys::path::parent_path(Path)).str();
}

static std::string defaultCacheFolder() {
  SmallString<128> Folder;
  if (!sys::path::cache_directory(Folder) || !sys::path::is_absolute(Folder))
    return "";
  sys::path::append(Folder, "wavelower");
  return Folder.str().str();
}

static std::string ifItHolds(const std::string &Folder, StringRef File) {
  return sys::fs::exists(Folder + "/" + File) ? Folder : "";
}

static Settings readSettings() {
  Settings S;
  S.Root = findRoot();
  S.LogFile = fromEnvironment(variable::Log);
  S.CacheBytes = SaturatingMultiply<uint64_t>(
      numberFromEnvironment(variable::CacheMegabytes, 256), 1 << 20);
  if (S.CacheBytes)
    S.CacheFolder =
        fromEnvironment(variable::CacheFolder, defaultCacheFolder());
  S.Variants = numberFromEnvironment(variable::Variants, 8);
  S.AddsFeatures = numberFromEnvironment(variable::ExtraFeatures, 1);
  std::string ROCm = fromEnvironment("ROCM_PATH", "/opt/rocm");
  S.ROCmLibraries = ifItHolds(
      fromEnvironment(variable::ROCmLibraries, ROCm + "/amdgcn/bitcode"),
      "ocml.bc");
  S.CudaFolder = ifItHolds(fromEnvironment(variable::Cuda, "/usr/local/cuda"),
                           "nvvm/libdevice/libdevice.10.bc");
  return S;
}

const Settings &opencl::settings() {
  // Never destroyed: applications call OpenCL from their own destructors.
  static const auto *Read = new Settings(readSettings());
  return *Read;
}

void opencl::log(const Twine &Line) {
  const std::string &File = settings().LogFile;
  if (File.empty())
    return;
  FILE *Stream = File == "-" ? stderr : fopen(File.c_str(), "ae");
  if (!Stream)
    return;
  // In one piece, so that lines from threads and processes do not mix.
  fputs(("wavelower-opencl: " + Line + "\n").str().c_str(), Stream);
  if (Stream != stderr)
    fclose(Stream);
}
