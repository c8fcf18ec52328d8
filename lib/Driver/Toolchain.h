//===- Toolchain.h - The programs and libraries to use --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_DRIVER_TOOLCHAIN_H
#define WAVELOWER_LIB_DRIVER_TOOLCHAIN_H

#include "Driver/Request.h"

namespace wavelower::cc {

/// LLVM's programs are those of the LLVM that the plugin was built against. Our
/// own files are found relative to a root, so that the tree can be moved.
struct Toolchain {
  std::string Clang;
  std::string Opt;
  std::string LLVMLink;
  std::string Plugin;
  /// The driver's own plugin: see Guard.h.
  std::string Guard;
  std::string ExtensionsHeader;

  /// The bitcode that clang links into each input, in order.
  Arguments Libraries;
  /// Why libclc is not among them, if it was wanted.
  std::string LibclcProblem;

  /// \p Root is the folder that holds our bin, lib and include.
  static llvm::Expected<Toolchain> find(const std::string &Root,
                                        const Request &R);
};

} // namespace wavelower::cc

#endif
