//===- Layout.cpp - What all traces of a kernel ask of its blocks ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idioms/Networks/Layout.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace llvm;
using namespace wavelower;

namespace {
struct LayoutAnalysis : AnalysisInfoMixin<LayoutAnalysis> {
  using Result = Layout;
  static inline AnalysisKey Key;

  Layout run(Function &F, FunctionAnalysisManager &) {
    Layout Found;
    for (BasicBlock *Block : ReversePostOrderTraversal(&F))
      Found.Order.try_emplace(Block, Found.Order.size());
    return Found;
  }
};
} // namespace

Layout &wavelower::layoutOf(const IdiomContext &C) {
  C.Analyses.registerPass([] { return LayoutAnalysis(); });
  return C.get<LayoutAnalysis>();
}
