//===- CodeSettings.h - What the parts of a program must agree on ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_DRIVER_CODESETTINGS_H
#define WAVELOWER_LIB_DRIVER_CODESETTINGS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <map>
#include <string>

namespace llvm {
class Module;
namespace object {
class ELFObjectFileBase;
} // namespace object
} // namespace llvm

namespace wavelower::cc {

enum class Setting {
  Chip,
  WaveSize,
  CodeObjectVersion,
  XNACK,
  SRAMECC,
  CUMode,
  TgSplit
};

/// The back end obeys each function's own settings, and labels the result with
/// one of them. Code that mixes them links, and then computes wrong values.
class CodeSettings {
public:
  /// \p Origin names the code, for messages. It is empty for the command line.
  void set(Setting Which, llvm::StringRef Value, const llvm::Twine &Origin);
  /// Empty if the code leaves it open.
  llvm::StringRef get(Setting Which) const;

  /// Adds the settings of \p Other, and fails if one contradicts ours.
  llvm::Error merge(const CodeSettings &Other);

  /// \p Features is a list such as "+xnack,+wavefrontsize64".
  static CodeSettings ofFeatures(llvm::StringRef Features,
                                 const llvm::Twine &Origin);
  /// If \p IsCompiled, a function has its chip's default for each feature that
  /// it does not name. Otherwise the flags can still choose.
  static llvm::Expected<CodeSettings>
  ofModule(const llvm::Module &M, llvm::StringRef File, bool IsCompiled);
  static CodeSettings ofObject(const llvm::object::ELFObjectFileBase &Object,
                               llvm::StringRef File);

private:
  struct Choice {
    std::string Value, Origin;
  };
  std::map<Setting, Choice> Choices;
};

/// "32" or "64", for an AMDGPU chip.
llvm::StringRef defaultWaveSize(llvm::StringRef Processor);

constexpr llvm::StringLiteral CodeObjectVersionFlag =
    "amdhsa_code_object_version";

} // namespace wavelower::cc

#endif
