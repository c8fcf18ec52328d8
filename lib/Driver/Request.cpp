//===- Request.cpp - What the command line asks for -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/Request.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace wavelower::cc;

/// The flags whose value is the next word, which is then not an input.
constexpr StringLiteral TakesValue[] = {"-o",
                                        "-x",
                                        "-target",
                                        "-mllvm",
                                        "-Xclang",
                                        "-Xlinker",
                                        "-Xassembler",
                                        "-Xpreprocessor",
                                        "-B",
                                        "-D",
                                        "-I",
                                        "-L",
                                        "-U",
                                        "-l",
                                        "-u",
                                        "-z",
                                        "-MF",
                                        "-MJ",
                                        "-MQ",
                                        "-MT",
                                        "-idirafter",
                                        "-imacros",
                                        "-include",
                                        "-iquote",
                                        "-isysroot",
                                        "-isystem",
                                        "-resource-dir",
                                        "-serialize-diagnostics",
                                        "--config",
                                        "--param",
                                        "--sysroot"};

constexpr StringLiteral StopsEarly[] = {"-c", "-S",  "-E",
                                        "-M", "-MM", "-fsyntax-only"};

/// \p Name is a file's extension or the value of -x.
static std::optional<InputKind> kindNamed(StringRef Name) {
  return StringSwitch<std::optional<InputKind>>(Name)
      .Case("cl", InputKind::OpenCL)
      .Case("clcpp", InputKind::OpenCLCxx)
      .Case("ir", InputKind::IR)
      .Case("ll", InputKind::IR)
      .Case("bc", InputKind::IR)
      .Case("spv", InputKind::SPIRV)
      .Case("o", InputKind::Object)
      .Case("a", InputKind::Archive)
      .Default(std::nullopt);
}

static Error addInput(Request &R, StringRef Path, StringRef Language) {
  std::optional<InputKind> Kind = kindNamed(
      Language == "none" ? sys::path::extension(Path).substr(1) : Language);
  if (!Kind)
    return createStringError("cannot tell what '" + Path +
                             "' is: expected .cl, .clcpp, .ll, .bc, .spv, .o "
                             "or .a, or -x before it");
  if (Path != "-")
    if (std::error_code EC = sys::fs::access(Path, sys::fs::AccessMode::Exist))
      return createFileError(Path, EC);
  R.LinksArchives |= Kind == InputKind::Archive;
  R.Inputs.push_back({Path.str(), *Kind});
  return Error::success();
}

/// Returns false for a flag that is clang's business.
static bool takeOwnFlag(Request &R, StringRef Flag, StringRef Value) {
  if (Flag == "-o" || Flag == "-target")
    (Flag == "-o" ? R.Output : R.Triple) = Value;
  else if (Flag == "-mllvm" && Value.ltrim('-').starts_with("wave-lower"))
    R.PassOptions.emplace_back(Value);
  else if (Flag.consume_front("--target="))
    R.Triple = Flag;
  else if (Flag.consume_front("-mcpu=") || Flag.consume_front("-march="))
    R.Chip = Flag;
  else if (Flag.consume_front("--libclc="))
    R.LibclcFolder = Flag;
  else if (Flag.consume_front("--cuda-path="))
    R.CudaFolder = Flag;
  else if (Flag == "--help" || Flag == "-help" || Flag == "-h")
    R.ShowsHelp = true;
  else if (Flag == "--version")
    R.ShowsVersion = true;
  else if (Flag == "-###")
    R.IsDryRun = true;
  else if (!Flag.starts_with("-obj") && Flag.consume_front("-o"))
    R.Output = Flag;
  else
    return false;
  return true;
}

static void noteClangFlag(Request &R, StringRef Flag) {
  R.StopsBeforeLinking |= is_contained(StopsEarly, Flag);
  R.LinksArchives |= Flag.starts_with("-l");
  R.UsesNoLibrary |= Flag == "-nogpulib";
  R.UsesROCm |= Flag.starts_with("--rocm-device-lib-path=") ||
                Flag.starts_with("--rocm-path=");
  // Clang would let our default of -O3 win.
  if (Flag == "-cl-opt-disable")
    R.Flags.emplace_back("-O0");
}

/// Whether the last of \p On and \p Off is \p On, if there is either.
static std::optional<bool> lastOf(const Arguments &Flags, StringRef On,
                                  StringRef Off) {
  for (const std::string &Flag : reverse(Flags))
    if (Flag == On || Flag == Off)
      return Flag == On;
  return std::nullopt;
}

/// Clang 22 applies these flags to the atomic instructions that it emits
/// itself, and leaves nothing that the pass could read.
static StringRef memoryImpliedBy(const Arguments &Flags) {
  auto FineGrained = lastOf(Flags, "-fatomic-fine-grained-memory",
                            "-fno-atomic-fine-grained-memory");
  auto Remote =
      lastOf(Flags, "-fatomic-remote-memory", "-fno-atomic-remote-memory");
  if (FineGrained == true || Remote == true)
    return "shared";
  if ((FineGrained == false && Remote == false) ||
      lastOf(Flags, "-munsafe-fp-atomics", "-mno-unsafe-fp-atomics") == true ||
      lastOf(Flags, "-fatomic-ignore-denormal-mode",
             "-fno-atomic-ignore-denormal-mode") == true)
    return "device";
  return "";
}

static Error validate(const Request &R) {
  Triple Target(Triple::normalize(R.Triple));
  if (Target.getArch() != Triple::amdgcn && Target.getArch() != Triple::nvptx64)
    return createStringError("unsupported target '" + R.Triple +
                             "': use amdgcn-amd-amdhsa or nvptx64-nvidia-cuda");
  if (R.Inputs.empty())
    return createStringError("no input files");
  if (R.Chip.empty())
    return createStringError(Twine("no chip given: add, for example, -mcpu=") +
                             (R.isForNVPTX() ? "sm_90" : "gfx1100"));
  if (R.UsesROCm && R.isForNVPTX())
    return createStringError("ROCm's libraries are for amdgcn only");
  if (R.StopsBeforeLinking && R.Inputs.size() > 1 && !R.Output.empty())
    return createStringError("-o names one file, but each input gives its own");
  for (const Input &In : R.Inputs) {
    if (R.StopsBeforeLinking && In.isCompiled())
      return createStringError("'" + In.Path + "' can only be linked");
    if (In.Kind == InputKind::SPIRV && R.isForNVPTX())
      return createStringError("SPIR-V input is supported for amdgcn only");
    if (sys::fs::equivalent(In.Path, R.Output))
      return createStringError("the output would overwrite '" + In.Path + "'");
  }
  return Error::success();
}

Expected<Request> wavelower::cc::parseRequest(ArrayRef<const char *> Words) {
  Request R;
  StringRef Language = "none";
  while (!Words.empty()) {
    size_t Length = is_contained(TakesValue, StringRef(Words.front())) ? 2 : 1;
    if (Length > Words.size())
      return createStringError(Twine(Words.front()) + " needs a value");
    ArrayRef<const char *> Option = Words.take_front(Length);
    Words = Words.drop_front(Length);

    StringRef Flag = Option.front(), Value = Length == 2 ? Option.back() : "";
    if (Flag.starts_with("-mllvm="))
      std::tie(Flag, Value) = Flag.split('=');
    if (Flag == "-" || !Flag.starts_with("-")) {
      if (Error E = addInput(R, Flag, Language))
        return std::move(E);
    } else if (Flag.consume_front("-x")) {
      Language = Flag.empty() ? Value : Flag;
      if (Language != "none" && !kindNamed(Language))
        return createStringError("unsupported language '" + Language +
                                 "': use cl, clcpp, ir or spv");
    } else if (!takeOwnFlag(R, Flag, Value)) {
      append_range(R.Flags, Option);
      noteClangFlag(R, Flag);
    }
  }

  R.UsesWave64 =
      lastOf(R.Flags, "-mwavefrontsize64", "-mno-wavefrontsize64") == true;
  // First, so that an explicit option overrides it.
  if (StringRef Memory = memoryImpliedBy(R.Flags); !Memory.empty())
    R.PassOptions.insert(R.PassOptions.begin(),
                         "-wave-lower-memory=" + Memory.str());
  if (!R.ShowsHelp && !R.ShowsVersion)
    if (Error E = validate(R))
      return std::move(E);
  return R;
}
