//===- wavelower-opencl.cpp - Runs a program with the layer ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Settings.h"
#include "Sim/CodeObject.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"
#include <unistd.h>

using namespace llvm;
using namespace wavelower;
using namespace wavelower::opencl;

static cl::OptionCategory Layer("Options of the layer");
static cl::OptionCategory Simulator("Options of the simulated device");

static cl::opt<std::string>
    LogFile("log", cl::ValueOptional, cl::value_desc("file"), cl::cat(Layer),
            cl::desc("Say what happens to each program, and why; without a "
                     "file, on standard error"));
static cl::opt<std::string>
    CacheFolder("cache-dir", cl::value_desc("folder"), cl::cat(Layer),
                cl::desc("Keep builds here (default: ~/.cache/wavelower)"));
static cl::opt<unsigned>
    CacheMegabytes("cache-size", cl::value_desc("MiB"), cl::cat(Layer),
                   cl::desc("The cache's limit; 0 for none (default: 256)"));
static cl::opt<unsigned> Variants(
    "variants", cl::value_desc("count"), cl::cat(Layer),
    cl::desc("Specialise a kernel to at most so many sizes (default: 8)"));
static cl::opt<bool> NoExtraFeatures(
    "no-extra-features", cl::cat(Layer),
    cl::desc("On NVIDIA, report only what the vendor's driver has"));
static cl::opt<std::string> ROCmLibraries(
    "rocm-device-lib-path", cl::value_desc("folder"), cl::cat(Layer),
    cl::desc("ROCm's device libraries (default: /opt/rocm/amdgcn/bitcode)"));
static cl::opt<std::string>
    Cuda("cuda-path", cl::value_desc("folder"), cl::cat(Layer),
         cl::desc("CUDA, for its libdevice (default: /usr/local/cuda)"));
static cl::opt<bool> NoLayer("no-layer", cl::cat(Simulator),
                             cl::desc("Use the device without the layer"));

static cl::opt<std::string>
    Chip("simulate", cl::value_desc("chip"), cl::cat(Simulator),
         cl::desc("Replace all devices with a simulated one, such as gfx1100"));
static cl::opt<uint64_t> Seed("seed", cl::cat(Simulator),
                              cl::desc("Chooses the order in which waves run"));
static cl::opt<uint64_t>
    MaxSteps("max-steps", cl::cat(Simulator),
             cl::desc("Fail a launch after so many instructions"));
static cl::opt<bool> NoRaceCheck("no-race-check", cl::cat(Simulator),
                                 cl::desc("Let races on local memory pass"));

static void set(const char *Name, const Twine &Value) {
  setenv(Name, Value.str().c_str(), /*overwrite=*/1);
}

template <typename T>
static void setIfGiven(const char *Name, cl::opt<T> &Option) {
  if (Option.getNumOccurrences())
    set(Name, Twine(Option.getValue()));
}

/// The program may change its folder. \p Needed must be in that of the path.
static Error setPath(const char *Name, StringRef Path, StringRef Needed = "") {
  if (Path.empty())
    return Error::success();
  if (!Needed.empty() && !sys::fs::exists(Path + "/" + Needed))
    return createStringError("'" + Path + "' has no " + Needed);
  SmallString<128> Absolute(Path);
  if (std::error_code EC = sys::fs::make_absolute(Absolute))
    return createFileError(Path, EC);
  set(Name, Absolute);
  return Error::success();
}

static Error setLog() {
  if (!LogFile.getNumOccurrences())
    return Error::success();
  if (LogFile.empty() || LogFile == "-") {
    set(variable::Log, "-");
    return Error::success();
  }
  std::error_code EC;
  raw_fd_ostream Probe(LogFile, EC, sys::fs::OF_Append);
  return EC ? createFileError(LogFile, EC) : setPath(variable::Log, LogFile);
}

/// Ours goes next to the driver, so that the others see what it adds.
static Error addLayer(const std::string &Library) {
  if (StringRef(Library).contains(':'))
    return createStringError("OPENCL_LAYERS cannot name '" + Library +
                             "', as it has a colon");
  std::string Others = sys::Process::GetEnv("OPENCL_LAYERS").value_or("");
  if (!is_contained(split(Others, ':'), Library))
    set("OPENCL_LAYERS", Library + (Others.empty() ? "" : ":" + Others));
  return Error::success();
}

static Error selectSimulator(const std::string &Library) {
  if (!sim::generationOf(Chip))
    return createStringError("cannot simulate '" + Chip +
                             "': name a chip from gfx900 to gfx1201");
  set(variable::Chip, Chip);
  // The first is for ocl-icd, and the second for the Khronos loader.
  set("OCL_ICD_VENDORS", Library);
  set("OCL_ICD_FILENAMES", Library);
  return Error::success();
}

int main(int Argc, char **Argv) {
  // LLVM's parser would expand the program's own @arguments.
  char **Dashes = std::find(Argv, Argv + Argc, StringRef("--"));
  cl::HideUnrelatedOptions({&Layer, &Simulator});
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << "wavelower-opencl " WAVELOWER_VERSION "\n";
  });
  cl::ParseCommandLineOptions(
      Dashes - Argv, Argv,
      "Runs an OpenCL application with WaveLower under it:\n\n"
      "  wavelower-opencl [options] -- PROGRAM [ARGUMENT...]\n");
  ExitOnError Check("wavelower-opencl: error: ");
  if (Argv + Argc - Dashes < 2)
    Check(createStringError("name the program after --, as in: "
                            "wavelower-opencl -- clinfo"));

  std::string Self = sys::fs::getMainExecutable(Argv[0], &Check);
  std::string Libraries =
      sys::path::parent_path(sys::path::parent_path(Self)).str() + "/lib/";
  if (!NoLayer)
    Check(addLayer(Libraries + "WaveLowerOpenCLLayer.so"));
  if (Chip.getNumOccurrences())
    Check(selectSimulator(Libraries + "WaveLowerOpenCLDevice.so"));
  Check(setPath(variable::CacheFolder, CacheFolder));
  Check(setPath(variable::ROCmLibraries, ROCmLibraries, "ocml.bc"));
  Check(setPath(variable::Cuda, Cuda, "nvvm/libdevice/libdevice.10.bc"));
  Check(setLog());
  setIfGiven(variable::CacheMegabytes, CacheMegabytes);
  setIfGiven(variable::Variants, Variants);
  setIfGiven(variable::Seed, Seed);
  setIfGiven(variable::MaxSteps, MaxSteps);
  if (NoExtraFeatures)
    set(variable::ExtraFeatures, "0");
  if (NoRaceCheck)
    set(variable::RaceCheck, "0");

  char **Command = Dashes + 1;
  execvp(*Command, Command);
  std::error_code EC = errnoAsErrorCode();
  WithColor::error(errs(), "wavelower-opencl")
      << "cannot run '" << *Command << "': " << EC.message() << '\n';
  // As a shell does.
  return EC == std::errc::no_such_file_or_directory ? 127 : 126;
}
