//===- Compat.h - What differs between LLVM versions ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SUPPORT_COMPAT_H
#define WAVELOWER_LIB_SUPPORT_COMPAT_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Uniformity.h"
#include "llvm/Config/llvm-config.h"
#include <functional>
#include <memory>

#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

namespace llvm {
class DataLayout;
class MCSubtargetInfo;
class Module;
class TargetMachine;
class TargetTransformInfo;
class Triple;
class Value;
} // namespace llvm

namespace wavelower::compat {

/// The prefix of the MMRA tag that narrows an AMDGPU fence to one space.
constexpr llvm::StringLiteral FenceSpaceTag =
    LLVM_VERSION_MAJOR >= 22 ? llvm::StringLiteral("amdgpu-synchronize-as")
                             : llvm::StringLiteral("amdgpu-as");

/// What clang 19's -munsafe-fp-atomics puts on a function.
constexpr llvm::StringLiteral UnsafeFloatAtomics = "amdgpu-unsafe-fp-atomics";
/// Whether native float atomics are asked for by function, not by instruction.
constexpr bool FloatAtomicsNeedAttribute = LLVM_VERSION_MAJOR < 20;
/// Where they are not, reading bitcode drops the attribute, so the driver
/// renames it.
constexpr llvm::StringLiteral KeptUnsafeFloatAtomics =
    FloatAtomicsNeedAttribute
        ? UnsafeFloatAtomics
        : llvm::StringLiteral("wavelower-unsafe-fp-atomics");

/// Whether an integer min or max, which PCIe lacks, is avoided only at system
/// scope.
constexpr bool ScopeDecidesNativeAtomics = LLVM_VERSION_MAJOR < 22;

/// LLVM 19 cannot select ordered loads and stores for NVPTX, 20 drops the order
/// of a cmpxchg, and 21 still drops its scope.
constexpr bool SupportsNVPTX = LLVM_VERSION_MAJOR >= 22;

/// Whether clang's mangled names for AMDGPU give a generic pointer a space.
constexpr bool MarksGenericPointers = LLVM_VERSION_MAJOR < 21;
/// Such a pointer's name, up to the pointee.
constexpr const char *MangledGenericPointer =
    MarksGenericPointers ? "PU3AS0" : "P";

/// Null if this LLVM was built without the target.
std::unique_ptr<llvm::TargetMachine> createMachine(const llvm::Triple &TT);

/// Gives \p M the triple and its data layout, unless the target is missing.
bool setTarget(llvm::Module &M, const llvm::Triple &TT);

/// Null if this LLVM was built without the target.
std::unique_ptr<llvm::MCSubtargetInfo>
createSubtargetInfo(const llvm::Triple &TT, llvm::StringRef CPU,
                    llvm::StringRef Features);

using UniformityRule =
    std::function<llvm::InstructionUniformity(const llvm::Value *)>;

/// A TargetTransformInfo that makes UniformityInfo follow \p Rule.
llvm::TargetTransformInfo createUniformityTTI(const llvm::DataLayout &DL,
                                              UniformityRule Rule);

} // namespace wavelower::compat

#endif
