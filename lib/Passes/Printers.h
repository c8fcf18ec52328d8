//===- Printers.h - The print<wave-lower-...> passes ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_PASSES_PRINTERS_H
#define WAVELOWER_LIB_PASSES_PRINTERS_H

#include "wavelower/Options.h"
#include "llvm/IR/PassManager.h"

namespace wavelower {

/// Prints to standard output, and leaves the module as it is.
class PrinterPass : public llvm::PassInfoMixin<PrinterPass> {
public:
  /// Nothing unless \p Text is one of these passes.
  static std::optional<PrinterPass> parse(llvm::StringRef Text,
                                          const Options &Opts);

  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
  void
  printPipeline(llvm::raw_ostream &OS,
                llvm::function_ref<llvm::StringRef(llvm::StringRef)>) const {
    OS << Name;
  }
  static bool isRequired() { return true; }

private:
  using Printer = void (*)(llvm::Module &, const Options &);
  PrinterPass(llvm::StringRef Name, Printer Print, const Options &Opts)
      : Name(Name), Print(Print), Opts(Opts) {}

  llvm::StringRef Name;
  Printer Print;
  Options Opts;
};

} // namespace wavelower

#endif
