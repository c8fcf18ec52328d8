//===- Commands.cpp - The command lines of clang and opt ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/Commands.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavelower::cc;

/// What we implement and clang has a switch for; opencl-extensions.h has the
/// rest.
constexpr StringLiteral Extensions[] = {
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
  // Every step gets all the user's flags, and uses only some.
  Arguments Command = {Tools.Clang, "--target=" + R.Triple,
                       (R.isForNVPTX() ? "-march=" : "-mcpu=") + R.Chip, "-O3",
                       "-Qunused-arguments"};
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
  addThrough(Command, "-Xclang",
             {"-cl-ext=+" + join(ArrayRef(Extensions), ",+")});
  // Clang 19 reads this macro in a header of its own, before ours defines it.
  Command.insert(Command.end(), {"-D__opencl_c_atomic_scope_all_devices=1",
                                 "-include", Tools.ExtensionsHeader});
}

Arguments wavelower::cc::plainClang(const Request &R, const Toolchain &Tools) {
  Arguments Command = defaults(R, Tools);
  append_range(Command, R.Flags);
  return Command;
}

Arguments wavelower::cc::loweringClang(const Request &R, const Toolchain &Tools,
                                       const Input &In) {
  Arguments Command = defaults(R, Tools);
  Command.push_back("-fpass-plugin=" + Tools.Plugin);
  // Clang 19 parses -mllvm before it loads a pass plugin.
  if (!R.PassOptions.empty())
    Command.push_back("-fplugin=" + Tools.Plugin);
  addThrough(Command, "-mllvm", R.PassOptions);

  for (const std::string &Library : Tools.Libraries)
    addThrough(Command, "-Xclang", {"-mlink-builtin-bitcode", Library});
  // The libraries spell the target's triple in their own ways.
  if (!Tools.Libraries.empty())
    Command.emplace_back("-Wno-linker-warnings");

  if (In.Kind != InputKind::IR)
    addLanguage(Command, In.Kind, Tools);
  append_range(Command, R.Flags);
  const char *Language = In.Kind == InputKind::IR       ? "ir"
                         : In.Kind == InputKind::OpenCL ? "cl"
                                                        : "clcpp";
  Command.insert(Command.end(), {"-x", Language, In.Path});
  return Command;
}

Arguments wavelower::cc::targetingOpt(const Request &R,
                                      const Toolchain &Tools) {
  Arguments Command = {Tools.Opt, "-mcpu=" + R.processor().str()};
  if (R.UsesWave64)
    Command.emplace_back("-mattr=+wavefrontsize64");
  if (!R.isForNVPTX())
    Command.insert(Command.end(), {"-load-pass-plugin=" + Tools.Plugin,
                                   "-passes=wave-lower-retarget"});
  return Command;
}
