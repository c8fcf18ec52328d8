//===- Binary.cpp - What CL_PROGRAM_BINARIES gives ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Binary.h"
#include "OpenCL/Archive.h"
#include "llvm/Support/Base64.h"

using namespace llvm;
using namespace wavelower;
using namespace wavelower::opencl;

/// A comment in PTX, and past the end of an ELF file.
constexpr StringLiteral Marker = "\n// WaveLower program, version 1: ";

const KernelInfo *Binary::findKernel(StringRef Name) const {
  auto Found = find_if(Linked.Kernels,
                       [&](const KernelInfo &K) { return K.Name == Name; });
  return Found == Linked.Kernels.end() ? nullptr : &*Found;
}

std::string Binary::write() const {
  Binary Rest = *this;
  Rest.Linked.Code = digestOf(Linked.Code);
  return Linked.Code + Marker.str() + encodeBase64(pack(Rest)) + "\n";
}

std::optional<Binary> Binary::read(StringRef Bytes) {
  auto [Code, Comment] = Bytes.rsplit(Marker);
  std::vector<char> Packed;
  if (errorToBool(decodeBase64(Comment.split('\n').first, Packed)))
    return std::nullopt;
  std::optional<Binary> Result = unpack<Binary>({Packed.data(), Packed.size()});
  if (!Result || Result->Linked.Code != digestOf(Code))
    return std::nullopt;
  Result->Linked.Code = Code;
  return Result;
}

cl_int opencl::answerBuildQuery(const BuildState &State,
                                cl_program_build_info Name, Answer Out) {
  switch (Name) {
  case CL_PROGRAM_BUILD_STATUS:
    return Out.value<cl_build_status>(State.Status);
  case CL_PROGRAM_BUILD_OPTIONS:
    return Out.text(State.Options);
  case CL_PROGRAM_BUILD_LOG:
    return Out.text(State.Log);
  case CL_PROGRAM_BINARY_TYPE:
    return Out.value<cl_program_binary_type>(
        State.Result ? State.Result->Type : CL_PROGRAM_BINARY_TYPE_NONE);
  default:
    return CL_INVALID_VALUE;
  }
}

cl_int opencl::answerArgumentQuery(const KernelInfo &Kernel, cl_uint Index,
                                   cl_kernel_arg_info Name, Answer Out) {
  if (Index >= Kernel.Arguments.size())
    return CL_INVALID_ARG_INDEX;
  const ArgumentInfo &Argument = Kernel.Arguments[Index];
  switch (Name) {
  case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
    return Out.value<cl_kernel_arg_address_qualifier>(
        Argument.AddressQualifier);
  case CL_KERNEL_ARG_ACCESS_QUALIFIER:
    return Out.value<cl_kernel_arg_access_qualifier>(Argument.AccessQualifier);
  case CL_KERNEL_ARG_TYPE_QUALIFIER:
    return Out.value<cl_kernel_arg_type_qualifier>(Argument.TypeQualifier);
  case CL_KERNEL_ARG_TYPE_NAME:
    return Out.text(Argument.Type);
  case CL_KERNEL_ARG_NAME:
    return Out.text(Argument.Name);
  default:
    return CL_INVALID_VALUE;
  }
}
