//===- embed.cpp - Lowers a file of IR with the library -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "wavelower/Passes.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

int main(int Argc, char **Argv) {
  // The pass asks the back end for a chip's features.
  InitializeAllTargetInfos();
  InitializeAllTargetMCs();

  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M =
      parseIRFile(Argc > 1 ? Argv[1] : "-", Problem, Context);
  if (!M) {
    Problem.print(Argv[0], errs());
    return 1;
  }

  PassBuilder PB;
  wavelower::registerWaveLower(PB);

  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager SCCs;
  ModuleAnalysisManager Modules;
  PB.registerLoopAnalyses(Loops);
  PB.registerFunctionAnalyses(Functions);
  PB.registerCGSCCAnalyses(SCCs);
  PB.registerModuleAnalyses(Modules);
  PB.crossRegisterProxies(Loops, Functions, SCCs, Modules);

  PB.buildPerModuleDefaultPipeline(OptimizationLevel::O2).run(*M, Modules);
  outs() << *M;
}
