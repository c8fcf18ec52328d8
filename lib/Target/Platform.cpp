//===- Platform.cpp - The target of a module ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/Platform.h"
#include "Support/CallGraph.h"
#include "Support/Compat.h"
#include "Target/AMDGPU/AMDGPU.h"
#include "Target/NVPTX/NVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace wavelower;

Language wavelower::languageOf(const Module &M) {
  // Clang sets one of these for each. ROCm's libraries give a HIP module an
  // OpenCL version, so that cannot tell.
  return M.getModuleFlag("amdgpu_printf_kind") ||
                 M.getModuleFlag("nvvm-reflect-ftz")
             ? Language::Offload
             : Language::OpenCL;
}

std::unique_ptr<Platform> Platform::forModule(Module &M) {
  Triple TT(M.getTargetTriple());
  if (M.getModuleFlag("openmp-device"))
    return nullptr;
  if (TT.getArch() == Triple::amdgcn && TT.getOS() == Triple::AMDHSA)
    return amdgpu::createPlatform(M);
  if constexpr (compat::SupportsNVPTX)
    if (TT.getArch() == Triple::nvptx64)
      return nvptx::createPlatform(TT.getOS() == Triple::NVCL);
  return nullptr;
}

bool Platform::isKernel(const Function &F) const {
  return F.getCallingConv() == KernelConvention ||
         F.getCallingConv() == CallingConv::SPIR_KERNEL;
}

bool Platform::isEntryPoint(Function &F) const {
  return isKernel(F) && callsTo(F).empty();
}

bool Platform::isExposed(const Function &F) const {
  return !isKernel(F) && (!F.hasLocalLinkage() || F.hasAddressTaken());
}

std::optional<Space> Platform::spaceOf(unsigned AddressSpace) const {
  const auto *Found = find(AddressSpaces, AddressSpace);
  if (Found == AddressSpaces.end())
    return std::nullopt;
  return static_cast<Space>(Found - AddressSpaces.begin());
}

static std::optional<std::array<unsigned, 3>>
requiredSizeOf(const Function &Kernel) {
  MDNode *Required = Kernel.getMetadata("reqd_work_group_size");
  if (!Required || Required->getNumOperands() != 3)
    return std::nullopt;
  std::array<unsigned, 3> Size;
  for (auto [Extent, Operand] : zip_equal(Size, Required->operands())) {
    auto *Number = mdconst::dyn_extract_or_null<ConstantInt>(Operand);
    if (!Number || Number->isZero() ||
        Number->getValue().ugt(GroupShape::Largest))
      return std::nullopt;
    Extent = Number->getZExtValue();
  }
  // No larger group can be launched, so there is nothing to learn from one.
  return Size[0] * Size[1] * Size[2] <= GroupShape::Largest
             ? std::optional(Size)
             : std::nullopt;
}

GroupShape Platform::groupShapeOf(const Function &Kernel) const {
  GroupShape Shape;
  Attribute Uniform = Kernel.getFnAttribute("uniform-work-group-size");
  Shape.NeverShort = Uniform.getValueAsString() == "true";
  applyLaunchBounds(Kernel, Shape);
  if (std::optional<std::array<unsigned, 3>> Size = requiredSizeOf(Kernel)) {
    Shape.Size = *Size;
    Shape.MinItems = Shape.MaxItems =
        Shape.Size[0] * Shape.Size[1] * Shape.Size[2];
  }
  if (Shape.MaxItems == 1)
    Shape.Size = {1, 1, 1};
  return Shape;
}
