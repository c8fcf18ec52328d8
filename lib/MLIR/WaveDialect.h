//===- WaveDialect.h - The wave dialect -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_MLIR_WAVEDIALECT_H
#define WAVELOWER_LIB_MLIR_WAVEDIALECT_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/GPU/IR/CompilationInterfaces.h"
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace wavelower::wave {

/// Whether a collective can take a \p Ty.
bool isValueType(mlir::Type Ty);

} // namespace wavelower::wave

#include "WaveDialect.h.inc"
#include "WaveEnums.h.inc"
#define GET_ATTRDEF_CLASSES
#include "WaveAttrs.h.inc"
#define GET_TYPEDEF_CLASSES
#include "WaveTypes.h.inc"
#define GET_OP_CLASSES
#include "WaveOps.h.inc"

#endif
