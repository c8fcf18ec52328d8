//===- TablePrinter.h - Lists the accepted names --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_BUILTINS_TABLEPRINTER_H
#define WAVELOWER_LIB_BUILTINS_TABLEPRINTER_H

#include "llvm/IR/PassManager.h"

namespace wavelower {

/// Prints a line for each name that is accepted: its spelling, its family and
/// the name, between tabs.
struct TablePrinterPass : llvm::PassInfoMixin<TablePrinterPass> {
  llvm::PreservedAnalyses run(llvm::Module &, llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }
};

} // namespace wavelower

#endif
