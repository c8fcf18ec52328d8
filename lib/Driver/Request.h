//===- Request.h - What the command line asks for -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_DRIVER_REQUEST_H
#define WAVELOWER_LIB_DRIVER_REQUEST_H

#include "Driver/CodeSettings.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/IR/FMF.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace wavelower::cc {

using Arguments = std::vector<std::string>;

enum class InputKind { OpenCL, OpenCLCxx, IR, SPIRV, Object, Archive };

struct Input {
  std::string Path;
  InputKind Kind;
  /// If set, this is read in place of the file.
  std::optional<std::string> Contents;
  /// For an archive: link the members that nothing asks for, too.
  bool IsWholeArchive = false;

  bool isCompiled() const {
    return Kind == InputKind::Object || Kind == InputKind::Archive;
  }
};

/// What the flags make clang's front end write into the IR. Input that is IR
/// already does not pass through it.
struct FrontEndChoices {
  /// Each is +NAME or -NAME.
  Arguments TargetFeatures;
  std::vector<std::pair<std::string, std::string>> FunctionAttributes;
  std::optional<bool> HasUniformGroups;
  /// Whether atomic instructions touch only the device's own memory.
  std::optional<bool> UsesDeviceMemory;
  llvm::FastMathFlags FastMath;
  bool RoundsDivideAndSqrt = false;
};

/// The files beside a link's output that the flags ask for and do not name.
struct UnnamedSideFiles {
  bool Dependencies = false;
  bool DependencyTarget = false;
  /// Empty if no optimisation record needs a name.
  std::string RecordFormat;
  /// Whether they are named after the output, and not after each input.
  bool FollowOutput = false;
};

enum class Goal {
  /// One code object or PTX file from all the inputs.
  Link,
  /// Machine code in an object file, for each input.
  NativeObject,
  /// Bitcode, assembly, preprocessed text and the like, for each input.
  Other
};

struct Request {
  std::vector<Input> Inputs;
  Goal Wanted = Goal::Link;
  /// If empty, clang names the outputs. A link always has one.
  std::string Output;
  std::string Triple = "amdgcn-amd-amdhsa";
  /// With any target features, as in gfx90a:xnack+.
  std::string Chip;

  /// The settings that the flags name. Inputs may settle the others.
  CodeSettings Settings;
  FrontEndChoices FrontEnd;

  /// For every run of clang.
  Arguments Flags;
  /// Only for the runs that compile an input.
  Arguments CompileFlags;
  /// Values of -mllvm that only a clang with the plugin loaded knows.
  Arguments PassOptions;
  /// The other values of -mllvm, for whichever program generates code.
  Arguments BackEndOptions;
  /// Symbols to take from archives although no input refers to them.
  Arguments RequiredSymbols;

  UnnamedSideFiles SideFiles;

  std::string LibclcFolder;
  std::string CudaFolder;
  bool UsesROCm = false;
  bool UsesNoLibrary = false;
  bool AsksForLTO = false;

  bool ShowsHelp = false;
  bool ShowsVersion = false;
  bool IsDryRun = false;

  llvm::StringRef processor() const {
    return llvm::StringRef(Chip).split(':').first;
  }
  bool isForNVPTX() const {
    return llvm::StringRef(Triple).starts_with("nvptx");
  }
};

/// \p Words is a command line without the program's name. If an input is a
/// stream that a build may need twice, this reads it.
llvm::Expected<Request> parseRequest(llvm::ArrayRef<const char *> Words);

} // namespace wavelower::cc

#endif
