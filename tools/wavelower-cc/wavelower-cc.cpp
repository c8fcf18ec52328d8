//===- wavelower-cc.cpp - Compiles OpenCL with clang and the plugin -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/Build.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"
#include <csignal>

using namespace llvm;
using namespace wavelower::cc;

constexpr StringLiteral Help =
    R"(Usage: wavelower-cc -mcpu=CHIP [OPTION...] FILE...

Compiles OpenCL kernels with clang and WaveLower, and links them into an AMDGPU
code object or a PTX file.

A FILE is OpenCL C (.cl), C++ for OpenCL (.clcpp), LLVM IR (.ll, .bc), SPIR-V
(.spv) or the output of -c (.o, .a). Several are linked with LTO.

  -mcpu=CHIP                  The chip, such as gfx90a, gfx1100 or sm_90
  --target=TRIPLE             amdgcn-amd-amdhsa (default) or nvptx64-nvidia-cuda
  -o FILE                     The output (default: a.hsaco or a.ptx)
  -c, -S, -E                  Do not link; give one output for each input
  -L DIR, -lNAME              Link what is needed from DIR/libNAME.a
  -x cl|clcpp|ir|spv          The language of the files that follow
  --gpu-max-threads-per-block=N
                              Allow groups of up to N work-items (default: 256)
  --libclc=DIR                Take libclc's bitcode from this folder
  --rocm-device-lib-path=DIR  Link ROCm's device libraries instead of libclc
  --cuda-path=DIR             Take libdevice, which libclc calls, from this CUDA
  -nogpulib                   Link no library
  -mllvm -wave-lower-OPTION   Set an option of the pass:
                                memory=default|device|shared, only=FAMILIES,
                                skip=FAMILIES, group-claim, beignet-orders,
                                keep-exported, group-fold=auto|direct|raking,
                                group-size=X[xY[xZ]], native-float-atomics,
                                pipes=default|streaming
  -###                        Print the commands and run none
  --version                   Print the version and the files in use
  --help                      Print this text

Other options go to clang. The defaults are -O3 and -cl-std=CL2.0.
)";

static void printVersion(const Toolchain &Tools) {
  outs() << "wavelower-cc " WAVELOWER_VERSION " for LLVM " LLVM_VERSION_STRING
         << "\nclang: " << Tools.Clang << "\nplugin: " << Tools.Plugin << '\n';
  for (const std::string &Library : Tools.Libraries)
    outs() << "library: " << Library << '\n';
  if (!Tools.LibclcProblem.empty())
    outs() << "no libclc: " << Tools.LibclcProblem << '\n';
}

static Interrupter Stop;

/// Lets the build remove its files before a signal ends the program.
static void catchSignals() {
  for (int Signal : {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM})
    if (std::signal(Signal, [](int Caught) { Stop.interrupt(Caught); }) ==
        SIG_IGN)
      std::signal(Signal, SIG_IGN);
}

static Error drive(int Argc, char **Argv) {
  Expected<Request> R =
      parseRequest(SmallVector<const char *>(Argv + 1, Argv + Argc));
  if (!R)
    return R.takeError();
  if (R->ShowsHelp) {
    outs() << Help;
    return Error::success();
  }

  std::string Self = sys::fs::getMainExecutable(Argv[0], &Stop);
  Expected<Toolchain> Tools = Toolchain::find(
      sys::path::parent_path(sys::path::parent_path(Self)).str(), *R);
  if (!Tools)
    return Tools.takeError();
  if (R->ShowsVersion) {
    printVersion(*Tools);
    return Error::success();
  }
  catchSignals();
  return build(*R, *Tools, {/*Log=*/nullptr, &Stop});
}

int main(int Argc, char **Argv) {
  Error Result = drive(Argc, Argv);
  if (int Signal = Stop.signal()) {
    std::signal(Signal, SIG_DFL);
    std::raise(Signal);
  }
  int Status = 0;
  handleAllErrors(std::move(Result), [&](const ErrorInfoBase &Problem) {
    WithColor::error(errs(), "wavelower-cc") << Problem.message() << '\n';
    Status = 1;
  });
  return Status;
}
