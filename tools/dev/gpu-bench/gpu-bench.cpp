//===- gpu-bench.cpp - Times and stresses on an NVIDIA GPU ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bench.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace wavelower;

const ExitOnError gpubench::Check("gpu-bench: error: ");

static cl::OptionCategory Category("Benchmark options");
static cl::opt<unsigned> Launches(
    "stress",
    cl::desc("Instead of timing, stress the pipes for this many launches"),
    cl::cat(Category));
static cl::opt<bool>
    Header("header", cl::desc("Time wavelower/device.hpp instead of OpenCL"),
           cl::cat(Category));
static cl::opt<bool> HandWritten(
    "hand-written",
    cl::desc("Time hand-written trees and scans with and without the rewrite"),
    cl::cat(Category));
static cl::opt<bool>
    Streaming("streaming",
              cl::desc("Time or stress pipes with both ends running"),
              cl::cat(Category));
static cl::opt<bool>
    TimesSearch("search",
                cl::desc("Time the example of a breadth-first search"),
                cl::cat(Category));

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(
      Argc, Argv, "Runs the kernels that lie beside this program\n");
  std::string Self = sys::fs::getMainExecutable(Argv[0], &Category);
  gpubench::Bench B{gpubench::Check(cuda::Device::open()),
                    sys::path::parent_path(Self).str()};
  outs() << B.GPU.name() << "\n\n";
  if (Streaming && Launches)
    gpubench::stressStreaming(B, Launches);
  else if (Streaming)
    gpubench::timeStreaming(B);
  else if (TimesSearch)
    gpubench::timeSearch(B);
  else if (Launches)
    gpubench::stressPipes(B, Launches);
  else if (Header)
    gpubench::timeHeader(B);
  else if (HandWritten)
    gpubench::timeHandWritten(B);
  else
    gpubench::timeKernels(B);
}
