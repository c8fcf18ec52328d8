//===- BuildOptions.h - The options of clBuildProgram ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_OPENCL_BUILDOPTIONS_H
#define WAVELOWER_LIB_OPENCL_BUILDOPTIONS_H

#include "OpenCL/Job.h"
#include "llvm/Support/Error.h"

namespace wavelower::opencl {

/// Splits \p Text into flags for the driver. Only the specification's options
/// and StreamingPipes pass: another may mean something else to the vendor than
/// it does to clang.
llvm::Expected<Strings> parseBuildOptions(llvm::StringRef Text);
llvm::Expected<Strings> parseLinkOptions(llvm::StringRef Text);

/// Whether \p Flag still matters once the source has become IR.
bool isCodeOption(llvm::StringRef Flag);

/// Our own, which no vendor's compiler takes. It holds for the whole program.
constexpr llvm::StringLiteral StreamingPipes = "-wave-lower-pipes=streaming";
constexpr llvm::StringLiteral CreateLibrary = "-create-library";
constexpr llvm::StringLiteral KernelArgumentInfo = "-cl-kernel-arg-info";

} // namespace wavelower::opencl

#endif
