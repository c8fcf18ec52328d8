//===- Gains.h - Whether our build of a program is the better -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_OPENCL_WORKER_GAINS_H
#define WAVELOWER_LIB_OPENCL_WORKER_GAINS_H

#include "OpenCL/Job.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include <set>

namespace llvm {
class Module;
} // namespace llvm

namespace wavelower::opencl {

/// Fails, with the reason, if \p M is the vendor's to build whatever the pass
/// would make of it.
llvm::Error checkWorthTrying(const llvm::Module &M, bool HasVendorMath);

/// Whether \p M uses what only the layer says that the device has. NVIDIA's
/// compiler accepts some of that, and then gets it wrong.
bool usesAddedFeature(const llvm::Module &M, const Target &For);

struct Gains {
  /// The builtins and idioms that became better code.
  std::set<std::string> Improved;
  /// The kernels in which a known group size would improve them further.
  llvm::StringSet<> SizeDependent;
};

/// From the optimisation record of the build of \p M.
llvm::Expected<Gains> findGains(llvm::Module &M, llvm::StringRef RemarksPath,
                                const Target &For);

} // namespace wavelower::opencl

#endif
