//===- Commands.cpp - The command lines of clang and opt ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/Commands.h"
#include "Driver/Guard.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace wavelower::cc;

/// What we implement and clang has a switch for; opencl-extensions.h has the
/// rest.
constexpr StringLiteral Extensions[] = {
    "cl_intel_subgroups",
    "cl_intel_subgroups_char",
    "cl_intel_subgroups_long",
    "cl_intel_subgroups_short",
    "cl_khr_fp16",
    "cl_khr_global_int32_base_atomics",
    "cl_khr_global_int32_extended_atomics",
    "cl_khr_int64_base_atomics",
    "cl_khr_int64_extended_atomics",
    "cl_khr_local_int32_base_atomics",
    "cl_khr_local_int32_extended_atomics",
    "cl_khr_subgroups",
    "__opencl_c_atomic_order_acq_rel",
    "__opencl_c_atomic_order_seq_cst",
    "__opencl_c_generic_address_space",
    "__opencl_c_pipes",
    "__opencl_c_program_scope_global_variables",
    "__opencl_c_subgroups"};

static void addThrough(Arguments &Command, StringRef Flag,
                       const Arguments &Values) {
  for (const std::string &Value : Values)
    Command.insert(Command.end(), {Flag.str(), Value});
}

/// The user's flags come after these, and so override them.
static Arguments defaults(const Request &R, const Toolchain &Tools) {
  Arguments Command = {Tools.Clang, "--target=" + R.Triple,
                       (R.isForNVPTX() ? "-march=" : "-mcpu=") + R.Chip, "-O3"};
  // Every step gets all the user's flags, and uses only some.
  Command.emplace_back("-Qunused-arguments");
  if (!R.UsesROCm)
    Command.emplace_back("-nogpulib");
  // Clang would take the PTX version from the CUDA that it finds, and without
  // one ask for 4.2 and crash. Given none, the back end picks the chip's
  // oldest.
  if (R.isForNVPTX())
    Command.emplace_back("--cuda-feature=-ptx42");
  return Command;
}

static void addLanguage(Arguments &Command, InputKind Kind,
                        const Toolchain &Tools) {
  if (Kind == InputKind::OpenCL)
    Command.emplace_back("-cl-std=CL2.0");
  // NVPTX lacks some of what that version requires, such as images.
  Command.emplace_back("-Wno-pedantic-core-features");
  addThrough(Command, "-Xclang",
             {"-cl-ext=+" + join(ArrayRef(Extensions), ",+")});
  // Clang 19 reads this macro in a header of its own, before ours defines it.
  Command.insert(Command.end(), {"-D__opencl_c_atomic_scope_all_devices=1",
                                 "-include", Tools.ExtensionsHeader});
}

static Arguments backEndOptions(const Request &R) {
  Arguments Options;
  // MachineCSE can reuse a comparison from inside a divergent loop after the
  // loop, where it lacks the lanes that left early (llvm-project#195270).
  if (!R.isForNVPTX())
    Options.emplace_back("-disable-machine-cse");
  append_range(Options, R.BackEndOptions);
  return Options;
}

static void addPlugin(Arguments &Command, const std::string &Plugin,
                      const Arguments &Options) {
  Command.push_back("-fpass-plugin=" + Plugin);
  // Clang 19 parses -mllvm before it loads a pass plugin.
  if (!Options.empty())
    Command.push_back("-fplugin=" + Plugin);
  addThrough(Command, "-mllvm", Options);
}

static std::string guardOption(Goal Wanted) {
  return ("-" + GuardOutputOption + "=" +
          (Wanted == Goal::Link           ? GuardOutputLinked
           : Wanted == Goal::NativeObject ? GuardOutputObject
                                          : GuardOutputOther))
      .str();
}

/// Clang chooses among ROCm's libraries by these flags.
static void addAdopted(Arguments &Command, const CodeSettings &Adopted) {
  if (Adopted.get(Setting::WaveSize) == "64")
    Command.emplace_back("-mwavefrontsize64");
  StringRef Version = Adopted.get(Setting::CodeObjectVersion);
  if (!Version.empty())
    Command.push_back("-mcode-object-version=" + Version.str());
}

Arguments wavelower::cc::compileCommand(const Request &R,
                                        const Toolchain &Tools, const Input &In,
                                        const CodeSettings &Adopted) {
  assert(!In.isCompiled() && In.Kind != InputKind::SPIRV &&
         "clang compiles only source and IR");
  Arguments Command = defaults(R, Tools);
  addPlugin(Command, Tools.Plugin, R.PassOptions);
  if (!R.isForNVPTX())
    addPlugin(Command, Tools.Guard, {guardOption(R.Wanted)});
  addThrough(Command, "-mllvm", backEndOptions(R));
  addAdopted(Command, Adopted);

  for (const std::string &Library : Tools.Libraries)
    addThrough(Command, "-Xclang", {"-mlink-builtin-bitcode", Library});
  // The libraries spell the target's triple in their own ways.
  if (!Tools.Libraries.empty())
    Command.emplace_back("-Wno-linker-warnings");

  if (In.Kind != InputKind::IR)
    addLanguage(Command, In.Kind, Tools);
  append_range(Command, R.Flags);
  append_range(Command, R.CompileFlags);
  const char *Language = In.Kind == InputKind::IR       ? "ir"
                         : In.Kind == InputKind::OpenCL ? "cl"
                                                        : "clcpp";
  Command.insert(Command.end(), {"-x", Language, In.Path});
  return Command;
}

Arguments wavelower::cc::sideFileFlags(const Request &R, const Input &In) {
  assert(R.Wanted == Goal::Link && "otherwise clang sees the real output");
  const UnnamedSideFiles &Unnamed = R.SideFiles;
  std::string Stem = sys::path::stem(In.Path).str();
  SmallString<128> Target(Unnamed.FollowOutput ? R.Output : Stem + ".o");

  Arguments Flags;
  if (Unnamed.DependencyTarget)
    addThrough(Flags, "-MQ", {Target.str().str()});
  if (Unnamed.Dependencies) {
    sys::path::replace_extension(Target, "d");
    addThrough(Flags, "-MF", {Target.str().str()});
  }
  if (!Unnamed.RecordFormat.empty())
    Flags.push_back("-foptimization-record-file=" + Stem + ".opt." +
                    Unnamed.RecordFormat);
  return Flags;
}

Arguments wavelower::cc::linkCommand(const Request &R, const Toolchain &Tools,
                                     bool HasBitcode) {
  assert(!R.isForNVPTX() && "PTX has no linker");
  Arguments Command = defaults(R, Tools);
  if (HasBitcode)
    for (const std::string &Option : backEndOptions(R))
      addThrough(Command, "-Xlinker", {"-mllvm=" + Option});
  append_range(Command, R.Flags);
  if (!HasBitcode)
    return Command;

  // Clang 19 would give the linker gfx90a:xnack+ as the name of a chip.
  Command.insert(Command.end(), {"-flto", "-mcpu=" + R.processor().str()});
  for (const std::string &Feature : R.FrontEnd.TargetFeatures)
    addThrough(Command, "-Xlinker", {"-plugin-opt=-mattr=" + Feature});
  // The guard would not see the code of further partitions.
  addThrough(Command, "-Xlinker",
             {"--load-pass-plugin=" + Tools.Guard, "--lto-partitions=1"});
  return Command;
}

Arguments wavelower::cc::ptxCommand(const Request &R, const Toolchain &Tools) {
  Arguments Command = defaults(R, Tools);
  addThrough(Command, "-mllvm", backEndOptions(R));
  append_range(Command, R.Flags);
  // This step would overwrite the remarks of the one before.
  if (any_of(R.Flags, [](StringRef Flag) {
        return Flag.starts_with("-foptimization-record-file=");
      }))
    Command.emplace_back("-fno-save-optimization-record");
  Command.insert(Command.end(), {"-fno-lto", "-S", "-x", "ir"});
  return Command;
}

Arguments wavelower::cc::retargetCommand(const Request &R,
                                         const Toolchain &Tools,
                                         const std::string &Bitcode) {
  return {Tools.Opt,
          "-load-pass-plugin=" + Tools.Plugin,
          "-passes=wave-lower-retarget<target=" + Triple::normalize(R.Triple) +
              ">",
          Bitcode,
          "-o",
          Bitcode};
}
