//===- Request.h - What the command line asks for -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_DRIVER_REQUEST_H
#define WAVELOWER_LIB_DRIVER_REQUEST_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace wavelower::cc {

using Arguments = std::vector<std::string>;

enum class InputKind { OpenCL, OpenCLCxx, IR, SPIRV, Object, Archive };

struct Input {
  std::string Path;
  InputKind Kind;

  bool isCompiled() const {
    return Kind == InputKind::Object || Kind == InputKind::Archive;
  }
};

struct Request {
  std::vector<Input> Inputs;
  std::string Output;
  std::string Triple = "amdgcn-amd-amdhsa";
  std::string Chip;

  /// For every run of clang.
  Arguments Flags;
  /// Values of -mllvm that only a clang with the plugin loaded knows.
  Arguments PassOptions;

  std::string LibclcFolder;
  std::string CudaFolder;
  bool UsesWave64 = false;
  bool UsesROCm = false;
  bool UsesNoLibrary = false;

  /// -c, -S and the like: one output for each input.
  bool StopsBeforeLinking = false;
  /// The linker may find symbols in files that are not among the inputs.
  bool LinksArchives = false;

  bool ShowsHelp = false;
  bool ShowsVersion = false;
  bool IsDryRun = false;

  /// The chip without target features such as :xnack+.
  llvm::StringRef processor() const {
    return llvm::StringRef(Chip).split(':').first;
  }
  bool isForNVPTX() const {
    return llvm::StringRef(Triple).starts_with("nvptx");
  }
};

llvm::Expected<Request> parseRequest(llvm::ArrayRef<const char *> Words);

} // namespace wavelower::cc

#endif
