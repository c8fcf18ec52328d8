//===- Plugin.cpp - The entry points that mlir-opt loads ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MLIR/AttachTarget.h"
#include "MLIR/WaveDialect.h"
#include "MLIR/WaveToLLVM.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;
using namespace wavelower::wave;

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "WaveLower", WAVELOWER_VERSION,
          [](DialectRegistry *Registry) { Registry->insert<WaveDialect>(); }};
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "WaveLower", WAVELOWER_VERSION, [] {
            registerPass(createAttachTargetPass);
            registerPass(createWaveToLLVMPass);
          }};
}
