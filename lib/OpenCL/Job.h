//===- Job.h - What the worker process is asked, and replies --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_OPENCL_JOB_H
#define WAVELOWER_LIB_OPENCL_JOB_H

#include "llvm/ADT/StringRef.h"
#include <array>
#include <string>
#include <tuple>
#include <vector>

namespace wavelower::opencl {

using Strings = std::vector<std::string>;
using GroupSize = std::array<uint32_t, 3>;

// Applications store Target, Unit and Executable in program binaries. A change
// to their fields needs a new version in Binary.cpp, and a reader for the old.

/// A device, as far as it affects a build.
struct Target {
  /// With any target features, as in gfx90a:xnack-.
  std::string Chip;
  /// OpenCL's version as __OPENCL_VERSION__ has it.
  unsigned Version = 300;
  /// The extensions and OpenCL C features that the application is told of.
  Strings Features;
  bool HasImages = false;
  uint64_t MaxVariableBytes = 0;

  bool isNVIDIA() const { return llvm::StringRef(Chip).starts_with("sm_"); }
  template <typename Self> static auto fields(Self &S) {
    return std::tie(S.Chip, S.Version, S.Features, S.HasImages,
                    S.MaxVariableBytes);
  }
};

/// One compiled source: unoptimised IR, which needs no include file again.
struct Unit {
  std::string Bitcode;
  /// The build options that also affect later steps.
  Strings CodeOptions;

  template <typename Self> static auto fields(Self &S) {
    return std::tie(S.Bitcode, S.CodeOptions);
  }
};

/// The qualifiers have the values that clGetKernelArgInfo gives.
struct ArgumentInfo {
  std::string Name, Type;
  uint32_t AddressQualifier = 0, AccessQualifier = 0, TypeQualifier = 0;

  template <typename Self> static auto fields(Self &S) {
    return std::tie(S.Name, S.Type, S.AddressQualifier, S.AccessQualifier,
                    S.TypeQualifier);
  }
};

struct KernelInfo {
  std::string Name, Attributes;
  std::vector<ArgumentInfo> Arguments;
  /// Zeros if the kernel states none.
  GroupSize RequiredSize = {};
  bool HasUniformGroups = false;
  /// Whether code for one group size would be better.
  bool GainsFromSize = false;

  /// The size that its attributes require, or else \p WaveSize.
  size_t subGroupSize(size_t WaveSize) const {
    llvm::StringRef Size =
        llvm::StringRef(Attributes).split("reqd_sub_group_size(").second;
    size_t Required;
    return Size.consumeInteger(10, Required) || !Required ? WaveSize : Required;
  }

  template <typename Self> static auto fields(Self &S) {
    return std::tie(S.Name, S.Attributes, S.Arguments, S.RequiredSize,
                    S.HasUniformGroups, S.GainsFromSize);
  }
};

struct Executable {
  /// A code object or PTX.
  std::string Code;
  std::vector<KernelInfo> Kernels;
  /// A second copy of such a program would have variables of its own.
  bool HasVariables = false;

  template <typename Self> static auto fields(Self &S) {
    return std::tie(S.Code, S.Kernels, S.HasVariables);
  }
};

/// The launches that a specialised copy of a kernel is for.
struct LaunchShape {
  GroupSize Size = {};
  bool DividesGrid = false;

  bool operator==(const LaunchShape &Other) const {
    return fields(*this) == fields(Other);
  }
  template <typename Self>
  static auto fields(Self &S) -> decltype(std::tie(S.Size, S.DividesGrid)) {
    return std::tie(S.Size, S.DividesGrid);
  }
};

/// LLVM drops the terminator of a string for printf whose length is a multiple
/// of 4, and misplaces the later arguments. Such a string gets this byte, which
/// is never part of UTF-8. Only the simulated device runs our printf.
constexpr llvm::StringLiteral PrintfPadding = "\xFF";

struct NamedText {
  std::string Name, Text;

  template <typename Self> static auto fields(Self &S) {
    return std::tie(S.Name, S.Text);
  }
};

struct Job {
  enum class Kind {
    /// These two give a Unit.
    CompileSource,
    CompileSPIRV,
    /// The others give an Executable.
    Link,
    /// Gives none unless it would be better than the vendor's.
    LinkIfBetter
  };

  Kind Is = Kind::Link;
  Target For;
  Strings Options;
  /// As in Settings.
  std::string ROCmLibraries, CudaFolder;

  std::string Source;
  std::vector<NamedText> Headers;

  std::vector<Unit> Units;
  /// If set, only this kernel is built, for Shape.
  std::string Kernel;
  LaunchShape Shape;

  template <typename Self> static auto fields(Self &S) {
    return std::tie(S.Is, S.For, S.Options, S.ROCmLibraries, S.CudaFolder,
                    S.Source, S.Headers, S.Units, S.Kernel, S.Shape);
  }
};

struct Reply {
  bool Succeeded = false;
  /// The compiler's messages.
  std::string Messages;
  /// For the log: what was gained, or why there is no result.
  std::string Summary;
  Unit Compiled;
  Executable Linked;
  /// Not stored.
  bool IsFromCache = false;

  template <typename Self> static auto fields(Self &S) {
    return std::tie(S.Succeeded, S.Messages, S.Summary, S.Compiled, S.Linked);
  }
};

/// Takes the reply from the cache, or from a process of its own. That keeps
/// LLVM and its crashes out of the application.
Reply run(Job J);

} // namespace wavelower::opencl

#endif
