//===- Printers.cpp - The print<wave-lower-...> passes --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Passes/Printers.h"
#include "Builtins/Table.h"
#include "Lowering/ModuleLowering.h"
#include "Passes/Adoption.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace wavelower;

/// A line for each name that is accepted: its spelling, its family and the
/// name, between tabs.
static void printBuiltins(Module &, const Options &) {
  for (const Spelling *S : spellings()) {
    const Table &T = S->GetTable();
    for (const Row &R : T.rows())
      if (&R == T.rowsNamed(R.Name).front())
        outs() << S->Title << '\t'
               << FamilyNames[static_cast<size_t>(R.Means.family())] << '\t'
               << R.Name << '\n';
  }
}

static void printKernelFacts(Module &M, const Options &Opts) {
  std::unique_ptr<Platform> Target = Platform::forModule(M);
  if (!Target)
    return;
  BuiltinFunctions Builtins(M, Opts);
  DenseMap<Function *, KernelFacts> Facts =
      deriveKernelFacts(Builtins.callers(), Builtins, *Target);
  for (Function &F : M)
    if (auto Found = Facts.find(&F); Found != Facts.end()) {
      outs() << F.getName() << ":\n";
      Found->second.print(outs(), F);
    }
}

/// These facts exist only once the queries are lowered, so it works on a copy.
template <void (ModuleLowering::*Print)(raw_ostream &) const>
static void printFromLowering(Module &M, const Options &Opts) {
  std::unique_ptr<Module> Copy = CloneModule(M);
  std::unique_ptr<Platform> Target = Platform::forModule(*Copy);
  if (!Target)
    return;
  BuiltinFunctions Builtins(*Copy, Opts);
  adoptBuiltins(Builtins);
  ModuleLowering Lowering(Builtins.callers(), Builtins, *Target, Opts,
                          Stage::Everything);
  (Lowering.*Print)(outs());
}

std::optional<PrinterPass> PrinterPass::parse(StringRef Text,
                                              const Options &Opts) {
  constexpr std::pair<StringLiteral, Printer> Printers[] = {
      {"print<wave-lower-builtins>", printBuiltins},
      {"print<wave-lower-kernel-facts>", printKernelFacts},
      {"print<wave-lower-uniformity>",
       printFromLowering<&ModuleLowering::printCallFacts>},
      {"print<wave-lower-scratch>",
       printFromLowering<&ModuleLowering::printScratchPlan>}};
  for (auto [Name, Print] : Printers)
    if (Text == Name)
      return PrinterPass(Name, Print, Opts);
  return std::nullopt;
}

PreservedAnalyses PrinterPass::run(Module &M, ModuleAnalysisManager &) {
  Print(M, Opts);
  return PreservedAnalyses::all();
}
