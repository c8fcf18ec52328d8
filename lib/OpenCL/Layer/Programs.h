//===- Programs.h - The layer's record of a program -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_OPENCL_LAYER_PROGRAMS_H
#define WAVELOWER_LIB_OPENCL_LAYER_PROGRAMS_H

#include "OpenCL/Binary.h"
#include "OpenCL/Layer/Devices.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/Twine.h"
#include <atomic>

namespace wavelower::opencl::layer {

struct ReleaseHandle {
  void operator()(cl_program Handle) const { Next.clReleaseProgram(Handle); }
  void operator()(cl_kernel Handle) const { Next.clReleaseKernel(Handle); }
};
using OwnedProgram = std::unique_ptr<_cl_program, ReleaseHandle>;
using OwnedKernel = std::unique_ptr<_cl_kernel, ReleaseHandle>;

/// Gives the vendor a code object or PTX.
llvm::Expected<OwnedProgram> loadCode(cl_context Context,
                                      llvm::ArrayRef<cl_device_id> Devices,
                                      llvm::StringRef Bytes);

/// A kernel that is specialised to one shape of launch.
struct Variant {
  LaunchShape Shape;
  /// Null if it could not be built.
  OwnedProgram Code;
};

/// The application's handle is always one of the vendor's programs. If we build
/// it, the kernels come from a second one, which is made from our code.
struct Program {
  Program(cl_context Context, std::vector<cl_device_id> Devices);

  /// Makes this the record of \p NewHandle, if that is not null.
  static cl_program attach(std::shared_ptr<Program> Record,
                           cl_program NewHandle);

  llvm::Expected<OwnedProgram> load(llvm::StringRef Bytes) const {
    return loadCode(Context, Devices, Bytes);
  }
  void report(const llvm::Twine &Event) const;

  const cl_context Context;
  const std::vector<cl_device_id> Devices;
  /// Its name in the log.
  const unsigned Number;
  cl_program Handle = nullptr;
  std::atomic<unsigned> KernelCount = 0;

  /// Guards the rest.
  std::mutex Lock;
  /// What it was created from: a job that lacks the options, or our binary.
  std::optional<Job> Source;
  std::shared_ptr<const Binary> Loaded;
  /// The application has set a specialisation constant of its SPIR-V.
  bool HasConstants = false;
  /// The handle is of an empty source, because the vendor has no form of this.
  bool IsStandIn = false;

  /// If not set, the vendor answers for the last build, and our log follows the
  /// vendor's. We may have compiled the program too, for a later link.
  bool IsOurs = false;
  BuildState State;
  /// Set if, and only if, we have linked it.
  OwnedProgram Code;
  /// By the kernel's name.
  llvm::StringMap<std::vector<Variant>> Variants;
};

using Programs = Registry<Program>;

/// A handle for a program that only we can compile.
cl_program createStandIn(cl_context Context, cl_int *Status);

/// The program with the copy of \p Kernel for \p Shape, which this builds if
/// need be. Null if there can be none.
cl_program findVariant(Program &P, llvm::StringRef Kernel,
                       const LaunchShape &Shape);

} // namespace wavelower::opencl::layer

#endif
