//===- Bench.h - What the timings and the stress test share ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_TOOLS_DEV_GPU_BENCH_BENCH_H
#define WAVELOWER_TOOLS_DEV_GPU_BENCH_BENCH_H

#include "Cuda/Cuda.h"
#include "wavelower/pipe.h"
#include "llvm/ADT/STLExtras.h"

namespace wavelower::gpubench {

constexpr uint32_t Items = 1 << 20, GroupSize = 256;
constexpr cuda::Grid WholeGrid{{Items / GroupSize, 1, 1}, {GroupSize, 1, 1}};

/// Ends the program on an error.
extern const llvm::ExitOnError Check;

/// A GPU, and the folder that holds the kernels' PTX.
struct Bench {
  cuda::Device GPU;
  std::string Folder;

  cuda::Kernel kernel(llvm::StringRef File, llvm::StringRef Name,
                      unsigned Size = GroupSize) {
    return Check(
        GPU.loadKernel((Folder + "/" + File + ".ptx").str(), Name, Size));
  }
  template <typename T>
  void upload(cuda::Pointer To, const std::vector<T> &From) {
    Check(GPU.upload(To, From.data(), From.size() * sizeof(T)));
  }
  /// Also clears the spare bytes that follow \p Header.
  void uploadPipeHeader(cuda::Pointer Pipe, const WaveLowerPipeHeader &Header) {
    std::vector<uint8_t> Bytes(WAVELOWER_PIPE_HEADER_SIZE);
    memcpy(Bytes.data(), &Header, sizeof(Header));
    upload(Pipe, Bytes);
  }
  template <typename T> void download(std::vector<T> &To, cuda::Pointer From) {
    Check(GPU.download(To.data(), From, To.size() * sizeof(T)));
  }
};

/// After one more run to warm up.
inline float medianOf(unsigned Runs, llvm::function_ref<float()> Run) {
  Run();
  std::vector<float> Times(Runs);
  std::generate(Times.begin(), Times.end(), Run);
  llvm::sort(Times);
  return Times[Runs / 2];
}

/// Prints two tables. Fails if WaveLower and a baseline disagree on a result.
void timeKernels(Bench &B);
/// The same for wavelower/device.hpp, in one table.
void timeHeader(Bench &B);
/// The same for trees and scans in local memory, against their own code
/// without the rewrite.
void timeHandWritten(Bench &B);
/// The same for a pipe with both ends running, and for examples/search.cl.
void timeStreaming(Bench &B);
void timeSearch(Bench &B);

/// These fail at the first launch that loses or repeats a packet.
void stressPipes(Bench &B, unsigned Launches);
void stressStreaming(Bench &B, unsigned Launches);

} // namespace wavelower::gpubench

#endif
