//===- TablePrinter.cpp - Lists the accepted names ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Builtins/TablePrinter.h"
#include "Builtins/Table.h"

using namespace llvm;
using namespace wavelower;

PreservedAnalyses TablePrinterPass::run(Module &, ModuleAnalysisManager &) {
  for (const Spelling *S : spellings()) {
    const Table &T = S->GetTable();
    for (const Row &R : T.rows())
      if (&R == T.rowsNamed(R.Name).front())
        outs() << S->Title << '\t'
               << FamilyNames[static_cast<size_t>(R.Means.family())] << '\t'
               << R.Name << '\n';
  }
  return PreservedAnalyses::all();
}
