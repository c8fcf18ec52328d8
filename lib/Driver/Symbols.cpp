//===- Symbols.cpp - Finds and explains what nothing defines --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/Symbols.h"
#include "Support/Compat.h"
#include "Support/Mangling.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Regex.h"
#include <set>

using namespace llvm;
using namespace wavelower::cc;

/// Builtins that clang turns into calls with other names.
constexpr std::pair<StringLiteral, StringLiteral> Renamed[] = {
    {"^__(printf)_alloc$", "\\1"},
    {"^__(enqueue_kernel)_.*", "\\1"},
    {"^__(get_kernel_.*)_impl$", "\\1"},
    {"^__translate_sampler_initializer$", "sampler_t"},
    {"^__((read|write)_pipe)_[0-9_]+$", "\\1"},
    {"^__(get_pipe_.*)_[rw]o$", "\\1"},
    {"^__(.*_pipe|to_global|to_local|to_private)$", "\\1"}};

std::string wavelower::cc::displayName(StringRef Symbol) {
  // LLVM's demangler fails on some of OpenCL's types.
  if (StringRef Name = sourceNameOf(Symbol); !Name.empty() && Name != Symbol)
    return Name.str();
  for (auto [Pattern, Name] : Renamed)
    if (Regex(Pattern).match(Symbol))
      return Regex(Pattern).sub(Name, Symbol);
  return displayNameOf(Symbol);
}

/// Whether \p Symbol has a generic pointer, mangled with no address space.
static bool takesUnmarkedPointer(StringRef Symbol) {
  return Regex("^_Z[0-9]+[a-z0-9_]+.*P[^U]").match(Symbol);
}

static std::string adviceWithROCm(StringRef Symbol) {
  if (Symbol == "__printf_alloc")
    return "; compile its file with -Xclang -mlink-builtin-bitcode-postopt";
  if (!wavelower::compat::MarksGenericPointers && takesUnmarkedPointer(Symbol))
    return "; if it is a builtin, ROCm's libraries are for an older LLVM, "
           "which mangles generic pointers differently: use libclc, libraries "
           "built with LLVM " +
           std::to_string(LLVM_VERSION_MAJOR) + ", or -cl-std=CL1.2";
  return "";
}

static std::string adviceFor(StringRef Symbol, const Request &R,
                             const Toolchain &Tools) {
  Regex OnlyInROCm("^(printf|sampler_t|(read|write|get)_image.*|enqueue_.*|"
                   "get_kernel_.*|get_default_queue|ndrange_.D|"
                   "(retain|release|create_user|is_valid)_event|"
                   "set_user_event_status|capture_event_profiling_info)$");
  std::string Name = displayName(Symbol);
  if (StringRef(Name).starts_with("__spirv_") && Name != Symbol)
    return "; WaveLower has no " + wavelower::displayNameOf(Symbol);
  if (R.UsesROCm)
    return adviceWithROCm(Symbol);
  if (OnlyInROCm.match(Name))
    return R.isForNVPTX()
               ? "; images, printf and device enqueue are not available on "
                 "NVPTX"
               : "; images, printf and device enqueue need ROCm's device "
                 "libraries: add --rocm-device-lib-path=DIR";
  if (Symbol.starts_with("__nv_"))
    return "; libclc takes it from CUDA's libdevice: add --cuda-path=DIR";
  if (!Tools.LibclcProblem.empty())
    return "; libclc was not linked (" + Tools.LibclcProblem +
           "): name another with --libclc=DIR";
  return "";
}

static StringSet<> definedIn(ArrayRef<LinkUnit> Units) {
  // NVPTX's back end answers __nvvm_reflect itself.
  StringSet<> Defined = {"__nvvm_reflect"};
  for (const LinkUnit &Unit : Units)
    for (StringRef Symbol : Unit.Defined.keys())
      Defined.insert(Symbol);
  return Defined;
}

SmallVector<size_t>
wavelower::cc::findUnresolvedUnits(ArrayRef<LinkUnit> Units) {
  StringSet<> Defined = definedIn(Units);
  SmallVector<size_t> Found;
  for (auto [Index, Unit] : enumerate(Units))
    if (any_of(Unit.Undefined.keys(),
               [&](StringRef Symbol) { return !Defined.contains(Symbol); }))
      Found.push_back(Index);
  return Found;
}

Error wavelower::cc::checkResolved(ArrayRef<LinkUnit> Units, const Request &R,
                                   const Toolchain &Tools) {
  StringSet<> Defined = definedIn(Units);
  Error All = Error::success();
  for (const LinkUnit &Unit : Units) {
    // The linker objects only if the code that needs the symbol is used.
    if (Unit.IsFromArchive && !R.isForNVPTX())
      continue;
    std::set<std::string> Missing;
    for (StringRef Symbol : Unit.Undefined.keys())
      if (!Defined.contains(Symbol))
        Missing.insert("'" + displayName(Symbol) + "'" +
                       adviceFor(Symbol, R, Tools));
    for (const std::string &Text : Missing)
      All = joinErrors(
          std::move(All),
          createStringError(Unit.Source + ": nothing defines " + Text));
  }
  return All;
}
