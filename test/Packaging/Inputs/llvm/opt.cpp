//===- opt.cpp - Takes static plugins as opt and clang do -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

#define HANDLE_EXTENSION(Name) PassPluginLibraryInfo get##Name##PluginInfo();
#include "llvm/Support/Extension.def"

/// Prints the -O0 pipeline.
int main(int Argc, char **Argv) {
  cl::ParseCommandLineOptions(Argc, Argv);
  PassBuilder PB;
#define HANDLE_EXTENSION(Name)                                                 \
  get##Name##PluginInfo().RegisterPassBuilderCallbacks(PB);
#include "llvm/Support/Extension.def"
  PB.buildO0DefaultPipeline(OptimizationLevel::O0)
      .printPipeline(outs(), [](StringRef Class) { return Class; });
}
