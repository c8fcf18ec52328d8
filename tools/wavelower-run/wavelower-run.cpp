//===- wavelower-run.cpp - Runs PTX kernels on an NVIDIA GPU --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Cuda/Cuda.h"
#include "Launch/CommandLine.h"
#include "llvm/Support/InitLLVM.h"

using namespace llvm;
using namespace wavelower;

static cl::OptionCategory Category("Runner options");
static LaunchCommandLine LaunchOptions(Category);
static cl::opt<std::string> Input(cl::Positional, cl::desc("<PTX file>"),
                                  cl::cat(Category));
static cl::opt<bool> ShowDevice("device",
                                cl::desc("Run nothing; print the GPU's name"),
                                cl::cat(Category));
static cl::opt<uint64_t>
    Seed("seed", cl::desc("Ignored: the GPU picks its own schedule"),
         cl::cat(Category));

static ExitOnError Check("wavelower-run: error: ");

static Expected<cuda::Grid> gridOf(const Launch &L) {
  cuda::Grid Size{{}, L.LocalSize};
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    if (L.GlobalOffset[Axis])
      return createStringError("a CUDA launch cannot have a global offset");
    if (L.GlobalSize[Axis] % L.LocalSize[Axis])
      return createStringError("a CUDA launch cannot have a short group: "
                               "--global must be a multiple of --local");
    Size.Groups[Axis] = L.groupCount(Axis);
  }
  return Size;
}

static void run(Launch &L) {
  cuda::Grid Size = Check(gridOf(L));
  cuda::Device GPU = Check(cuda::Device::open());
  cuda::Kernel K = Check(GPU.loadKernel(
      Input, L.Kernel, L.LocalSize[0] * L.LocalSize[1] * L.LocalSize[2]));
  std::vector<size_t> Wanted = GPU.parameterBytes(K);
  if (Wanted.size() != L.Arguments.size())
    Check(createStringError("kernel '" + L.Kernel + "' takes " +
                            Twine(Wanted.size()) + " arguments, not " +
                            Twine(L.Arguments.size())));

  std::vector<cuda::Pointer> Buffers;
  for (const Buffer &Each : L.Buffers) {
    Buffers.push_back(Check(GPU.allocate(Each.Bytes.size())));
    Check(GPU.upload(Buffers.back(), Each.Bytes.data(), Each.Bytes.size()));
  }

  uint32_t LocalStart = Check(GPU.dynamicLocalAddress(K));
  std::vector<uint64_t> Addresses(L.Arguments.size());
  std::vector<void *> Values;
  for (auto [Index, Argument] : enumerate(L.Arguments)) {
    bool IsValue = Argument.Is == KernelArgument::Kind::Value;
    size_t Bytes = IsValue ? Argument.Value.size() : sizeof(uint64_t);
    if (Bytes != Wanted[Index])
      Check(createStringError("argument " + Twine(Index) + " of kernel '" +
                              L.Kernel + "' has " + Twine(Wanted[Index]) +
                              " bytes, not " + Twine(Bytes)));
    if (Argument.Is == KernelArgument::Kind::Buffer) {
      Addresses[Index] = Buffers[Argument.BufferIndex];
    } else if (!IsValue) {
      // The alignment of OpenCL's largest type.
      Addresses[Index] = alignTo(LocalStart + Size.DynamicLocalBytes, 128);
      Size.DynamicLocalBytes =
          Addresses[Index] + Argument.LocalBytes - LocalStart;
    }
    Values.push_back(IsValue ? static_cast<void *>(Argument.Value.data())
                             : &Addresses[Index]);
  }

  Check(GPU.run(K, Size, Values));
  for (auto [Each, Address] : zip_equal(L.Buffers, Buffers))
    Check(GPU.download(Each.Bytes.data(), Address, Each.Bytes.size()));
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(Argc, Argv, "Runs a kernel on an NVIDIA GPU\n");
  if (ShowDevice) {
    outs() << Check(cuda::Device::open()).name() << '\n';
    return 0;
  }
  if (Input.empty())
    Check(createStringError("no input file"));
  Launch L = Check(LaunchOptions.createLaunch());
  run(L);
  Check(LaunchOptions.finish(L));
}
