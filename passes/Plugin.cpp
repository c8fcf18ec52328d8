//===- Plugin.cpp - The plugin's entry point and its command line ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Compat.h"
#include "wavelower/Passes.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace wavelower;

/// A linker reads its command line before it loads a plugin, so it has no other
/// way to pass options.
static Options optionsFromEnvironment() {
  Expected<Options> Opts =
      parseOptions(sys::Process::GetEnv("WAVELOWER_OPTIONS").value_or(""));
  if (Opts)
    return *Opts;
  WithColor::error() << "WAVELOWER_OPTIONS: " << toString(Opts.takeError())
                     << '\n';
  sys::RunInterruptHandlers();
  sys::Process::Exit(EXIT_FAILURE, /*NoCleanup=*/true);
}

static Options CommandLineOptions = optionsFromEnvironment();

namespace {
/// -wave-lower-NAME=VALUE means what NAME=VALUE does in wave-lower<...>.
struct ForwardingParser : cl::parser<std::string> {
  using cl::parser<std::string>::parser;

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): cl's way.
  bool parse(cl::Option &O, StringRef Name, StringRef Value, std::string &) {
    Name.consume_front("wave-lower-");
    if (Error E = parseOptions((Name + "=" + Value).str(), CommandLineOptions)
                      .moveInto(CommandLineOptions))
      return O.error(toString(std::move(E)));
    return false;
  }
};
using ValueOption = cl::opt<std::string, false, ForwardingParser>;
using FlagOption = cl::opt<bool, true>;
} // namespace

static ValueOption
    Memory("wave-lower-memory", cl::value_desc("default|device|shared"),
           cl::desc("What the global memory that atomics touch may be"));
static ValueOption
    GroupFold("wave-lower-group-fold", cl::value_desc("auto|direct|raking"),
              cl::desc("How reductions and scans combine a group's waves"));
static ValueOption
    GroupSize("wave-lower-group-size", cl::value_desc("X[xY[xZ]]"),
              cl::desc("The work-group size of each kernel that states none"));
static ValueOption MaxGroupSize(
    "wave-lower-max-group-size", cl::value_desc("work-items"),
    cl::desc("The largest group of each OpenCL kernel that states no bound"));
static ValueOption
    Pipes("wave-lower-pipes", cl::value_desc("default|streaming"),
          cl::desc("Whether both ends of a pipe may run at once"));
static ValueOption Only("wave-lower-only", cl::value_desc("families"),
                        cl::desc("Lower only these families of builtins"));
static ValueOption Skip("wave-lower-skip", cl::value_desc("families"),
                        cl::desc("Leave these families of builtins alone"));
static FlagOption
    GroupClaim("wave-lower-group-claim",
               cl::location(CommandLineOptions.GroupClaim),
               cl::desc("Claim pipe slots once per work-group where all its "
                        "work-items reach the call"));
static FlagOption BeignetOrders(
    "wave-lower-beignet-orders", cl::location(CommandLineOptions.BeignetOrders),
    cl::desc(
        "The standard atomic functions number their orders as Beignet does"));
static FlagOption KeepExported(
    "wave-lower-keep-exported", cl::location(CommandLineOptions.KeepExported),
    cl::desc("Do not internalise functions that use local memory"));
static FlagOption Idioms(
    "wave-lower-idioms", cl::location(CommandLineOptions.Idioms),
    cl::desc("Rewrite the collectives and atomics that are written by hand"));
static FlagOption CombineFloatAtomics(
    "wave-lower-combine-float-atomics",
    cl::location(CommandLineOptions.CombineFloatAtomics),
    cl::desc("Combine a wave's float atomics, which changes how they round"));
static FlagOption NativeFloatAtomics(
    "wave-lower-native-float-atomics",
    cl::location(CommandLineOptions.NativeFloatAtomics),
    cl::desc("Make float compare-and-swap loops native atomics, even where "
             "that can change a result"));

/// LLVM calls a function of this name when the pass is linked in statically.
PassPluginLibraryInfo getWaveLowerPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "WaveLower", WAVELOWER_VERSION,
          [](PassBuilder &PB) { registerWaveLower(PB, CommandLineOptions); }};
}

#ifndef LLVM_WAVELOWER_LINK_INTO_TOOLS
extern "C" LLVM_ATTRIBUTE_WEAK LLVM_ATTRIBUTE_VISIBILITY_DEFAULT
    PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return getWaveLowerPluginInfo();
}
#endif
