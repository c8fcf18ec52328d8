//===- Retarget.h - Turns a SPIR module into an AMDGPU one ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SPIRV_RETARGET_H
#define WAVELOWER_LIB_SPIRV_RETARGET_H

#include "llvm/IR/PassManager.h"
#include "llvm/TargetParser/Triple.h"

namespace wavelower {

/// Rewrites a spir64 or spirv64 module, such as llvm-spirv's output, as clang
/// would have written it for AMDGPU or NVPTX. The builtins stay calls.
class RetargetPass : public llvm::PassInfoMixin<RetargetPass> {
public:
  /// Parses the text between the brackets of wave-lower-retarget<...>.
  static llvm::Expected<RetargetPass> parse(llvm::StringRef Text);

  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
  void
  printPipeline(llvm::raw_ostream &OS,
                llvm::function_ref<llvm::StringRef(llvm::StringRef)>) const;
  static bool isRequired() { return true; }

private:
  llvm::Triple targetFor(const llvm::Module &M) const;
  llvm::Error retarget(llvm::Module &M, const llvm::Triple &To) const;

  /// If empty, each function must name its chip, as under opt -mcpu.
  std::string Chip;
  /// If empty, it follows from the chip.
  std::string Target;
  bool Wave64 = false;
};

} // namespace wavelower

#endif
