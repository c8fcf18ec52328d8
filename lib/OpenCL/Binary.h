//===- Binary.h - What CL_PROGRAM_BINARIES gives --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_OPENCL_BINARY_H
#define WAVELOWER_LIB_OPENCL_BINARY_H

#include "OpenCL/API.h"
#include "OpenCL/Job.h"
#include <optional>

namespace wavelower::opencl {

/// A program that we have compiled or linked.
struct Binary {
  cl_program_binary_type Type = CL_PROGRAM_BINARY_TYPE_NONE;
  Target For;
  std::vector<Unit> Units;
  /// If the type is not executable, the code is the vendor's own binary of the
  /// same program, or empty.
  Executable Linked;

  bool isExecutable() const {
    return Type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
  }
  const KernelInfo *findKernel(llvm::StringRef Name) const;

  /// The code, and the rest in a comment after it. The vendor's runtime can
  /// therefore load the result without the layer.
  std::string write() const;
  /// Nothing unless \p Bytes came from write().
  static std::optional<Binary> read(llvm::StringRef Bytes);

  template <typename Self> static auto fields(Self &S) {
    return std::tie(S.Type, S.For, S.Units, S.Linked);
  }
};

/// What clGetProgramBuildInfo tells.
struct BuildState {
  cl_build_status Status = CL_BUILD_NONE;
  std::string Options, Log;
  /// Null if there is no binary.
  std::shared_ptr<const Binary> Result;
};

cl_int answerBuildQuery(const BuildState &State, cl_program_build_info Name,
                        Answer Out);
cl_int answerArgumentQuery(const KernelInfo &Kernel, cl_uint Index,
                           cl_kernel_arg_info Name, Answer Out);

} // namespace wavelower::opencl

#endif
