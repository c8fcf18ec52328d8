//===- Kernels.cpp - Describes the kernels of a module --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Worker/Kernels.h"
#include "OpenCL/API.h"
#include "Support/SubGroupSize.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace wavelower;
using namespace wavelower::opencl;

bool opencl::isKernel(const Function &F) {
  return !F.isDeclaration() && F.hasKernelCallingConv();
}

static Metadata *operandOf(const Function &F, StringRef Kind, unsigned Index) {
  MDNode *List = F.getMetadata(Kind);
  return List && Index < List->getNumOperands() ? List->getOperand(Index).get()
                                                : nullptr;
}

static StringRef textOf(const Function &F, StringRef Kind, unsigned Index) {
  auto *Text = dyn_cast_or_null<MDString>(operandOf(F, Kind, Index));
  return Text ? Text->getString() : "";
}

static uint32_t numberOf(const Function &F, StringRef Kind, unsigned Index) {
  auto *Number =
      mdconst::dyn_extract_or_null<ConstantInt>(operandOf(F, Kind, Index));
  return Number ? Number->getZExtValue() : 0;
}

static GroupSize sizeOf(const Function &F, StringRef Kind) {
  return {numberOf(F, Kind, 0), numberOf(F, Kind, 1), numberOf(F, Kind, 2)};
}

static ArgumentInfo describeArgument(const Function &F, unsigned Index) {
  // In SPIR's numbering, whatever the target.
  constexpr uint32_t Spaces[] = {
      CL_KERNEL_ARG_ADDRESS_PRIVATE, CL_KERNEL_ARG_ADDRESS_GLOBAL,
      CL_KERNEL_ARG_ADDRESS_CONSTANT, CL_KERNEL_ARG_ADDRESS_LOCAL};
  ArgumentInfo Info;
  Info.Name = textOf(F, "kernel_arg_name", Index);
  Info.Type = textOf(F, "kernel_arg_type", Index);
  Info.AddressQualifier =
      Spaces[numberOf(F, "kernel_arg_addr_space", Index) % std::size(Spaces)];
  Info.AccessQualifier =
      StringSwitch<uint32_t>(textOf(F, "kernel_arg_access_qual", Index))
          .Case("read_only", CL_KERNEL_ARG_ACCESS_READ_ONLY)
          .Case("write_only", CL_KERNEL_ARG_ACCESS_WRITE_ONLY)
          .Case("read_write", CL_KERNEL_ARG_ACCESS_READ_WRITE)
          .Default(CL_KERNEL_ARG_ACCESS_NONE);
  for (StringRef Word : split(textOf(F, "kernel_arg_type_qual", Index), ' '))
    Info.TypeQualifier |= StringSwitch<uint32_t>(Word)
                              .Case("const", CL_KERNEL_ARG_TYPE_CONST)
                              .Case("restrict", CL_KERNEL_ARG_TYPE_RESTRICT)
                              .Case("volatile", CL_KERNEL_ARG_TYPE_VOLATILE)
                              .Case("pipe", CL_KERNEL_ARG_TYPE_PIPE)
                              .Default(0);
  return Info;
}

static std::string typeName(Type *T, bool IsSigned) {
  if (auto *Vector = dyn_cast<FixedVectorType>(T))
    return typeName(Vector->getElementType(), IsSigned) +
           utostr(Vector->getNumElements());
  unsigned Bits = T->getScalarSizeInBits();
  if (!T->isIntegerTy())
    return Bits == 16 ? "half" : Bits == 32 ? "float" : "double";
  return std::string(IsSigned ? "" : "u") + (Bits == 8    ? "char"
                                             : Bits == 16 ? "short"
                                             : Bits == 32 ? "int"
                                                          : "long");
}

static std::string attributesOf(const Function &F) {
  Strings Attributes;
  for (StringRef Kind : {"reqd_work_group_size", "work_group_size_hint"})
    if (auto [X, Y, Z] = sizeOf(F, Kind); X)
      Attributes.push_back(formatv("{0}({1},{2},{3})", Kind, X, Y, Z));
  if (std::optional<uint64_t> Size = requiredSubGroupSize(F))
    Attributes.push_back(formatv("{0}({1})", RequiredSubGroupSize, *Size));
  if (auto *Hint =
          dyn_cast_or_null<ValueAsMetadata>(operandOf(F, "vec_type_hint", 0)))
    Attributes.push_back(
        "vec_type_hint(" +
        typeName(Hint->getType(), numberOf(F, "vec_type_hint", 1)) + ")");
  return join(Attributes, " ");
}

KernelInfo opencl::describeKernel(const Function &Kernel) {
  KernelInfo Info;
  Info.Name = Kernel.getName();
  Info.Attributes = attributesOf(Kernel);
  for (unsigned Index = 0; Index < Kernel.arg_size(); ++Index)
    Info.Arguments.push_back(describeArgument(Kernel, Index));
  Info.RequiredSize = sizeOf(Kernel, "reqd_work_group_size");
  Info.HasUniformGroups =
      Kernel.getFnAttribute("uniform-work-group-size").getValueAsString() ==
      "true";
  return Info;
}
