//===- AttachTarget.cpp - The pass wave-attach-target ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MLIR/AttachTarget.h"
#include "MLIR/WaveDialect.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;
using namespace wavelower;
using namespace wavelower::wave;
using llvm::cl::desc;
using llvm::cl::init;

namespace {
struct AttachTargetPass : PassWrapper<AttachTargetPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AttachTargetPass)

  AttachTargetPass() = default;
  /// The pass manager copies the options' values.
  AttachTargetPass(const AttachTargetPass &Other) : PassWrapper(Other) {}

  StringRef getArgument() const override { return "wave-attach-target"; }
  StringRef getDescription() const override {
    return "Give gpu.modules an AMDGPU target that runs wave-lower";
  }
  void getDependentDialects(DialectRegistry &Registry) const override {
    Registry.insert<WaveDialect>();
  }
  void runOnOperation() override;

  const GpuROCDLAttachTargetOptions Stock;
  Option<std::string> Modules{*this, "module",
                              desc("A regular expression for the modules")};
  Option<std::string> Triple{*this, "triple", desc("The target triple"),
                             init(Stock.triple)};
  Option<std::string> Chip{*this, "chip", desc("The chip"), init(Stock.chip)};
  Option<std::string> Features{*this, "features", desc("The chip's features")};
  Option<std::string> ABI{*this, "abi", desc("The code object version"),
                          init(Stock.abiVersion)};
  Option<unsigned> Level{*this, "O", desc("The optimisation level"),
                         init(Stock.optLevel)};
  Option<bool> Wave64{*this, "wave64", desc("ROCm's libraries assume wave64"),
                      init(Stock.wave64Flag)};
  Option<bool> Fast{*this, "fast", desc("Fast, relaxed math")};
  Option<bool> FlushesDenormals{*this, "daz", desc("Denormals are zero")};
  Option<bool> FiniteOnly{*this, "finite-only", desc("No NaN or infinity")};
  Option<bool> UnsafeMath{*this, "unsafe-math", desc("Unsafe math")};
  Option<bool> CorrectSqrt{*this, "correct-sqrt",
                           desc("Correctly rounded square roots"),
                           init(Stock.correctSqrtFlag)};
  ListOption<std::string> Libraries{*this, "l", desc("Bitcode to link")};
  Option<std::string> Lowering{*this, "wave-lower",
                               desc("The options of the pass wave-lower")};
};
} // namespace

/// Has the stock pass choose the modules and make the target, and wraps that.
void AttachTargetPass::runOnOperation() {
  llvm::MapVector<gpu::GPUModuleOp, SetVector<Attribute>> Targets;
  getOperation()->walk([&](gpu::GPUModuleOp Module) {
    SetVector<Attribute> &Own = Targets[Module];
    if (Attribute Earlier = Module.removeTargetsAttr())
      Own.insert_range(cast<ArrayAttr>(Earlier));
  });

  OpPassManager Attach;
  Attach.addPass(createGpuROCDLAttachTarget(
      {Modules, Triple, Chip, Features, ABI, Level, Wave64, Fast,
       FlushesDenormals, FiniteOnly, UnsafeMath, CorrectSqrt,
       SmallVector<std::string>(Libraries.begin(), Libraries.end())}));
  if (failed(runPipeline(Attach, getOperation())))
    return signalPassFailure();

  for (auto &[Module, Own] : Targets) {
    if (ArrayAttr Added = Module.getTargetsAttr()) {
      auto Target = TargetAttr::getChecked(
          [Location = Module.getLoc()] { return emitError(Location); },
          &getContext(), cast<ROCDL::ROCDLTargetAttr>(Added[0]),
          StringRef(Lowering));
      if (!Target)
        return signalPassFailure();
      Own.insert(Target);
    }
    if (!Own.empty())
      Module.setTargetsAttr(ArrayAttr::get(&getContext(), Own.getArrayRef()));
  }
}

std::unique_ptr<Pass> wave::createAttachTargetPass() {
  return std::make_unique<AttachTargetPass>();
}
