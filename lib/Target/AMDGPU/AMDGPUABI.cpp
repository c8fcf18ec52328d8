//===- AMDGPUABI.cpp - What a module agrees with the runtime --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/AMDGPU/AMDGPUABI.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace wavelower;

constexpr StringLiteral VersionFlag = "amdhsa_code_object_version";

uint64_t amdgpu::codeObjectVersionOf(const Module &M) {
  if (auto *Own = mdconst::dyn_extract_or_null<ConstantInt>(
          M.getModuleFlag(VersionFlag)))
    return Own->getLimitedValue();
  // Clang's -mcode-object-version sets this option, which no header declares.
  auto *Default = static_cast<cl::opt<unsigned> *>(
      cl::getRegisteredOptions().lookup("amdhsa-code-object-version"));
  return Default ? 100 * Default->getValue() : 500;
}

bool amdgpu::recordCodeObjectVersion(Module &M) {
  if (M.getModuleFlag(VersionFlag))
    return false;
  M.addModuleFlag(Module::Error, VersionFlag, codeObjectVersionOf(M));
  return true;
}

/// Such as "uint*" or "float4*". Empty if the kernel does not say.
static StringRef sourceTypeOf(const Argument &A) {
  for (StringRef Kind : {"kernel_arg_base_type", "kernel_arg_type"})
    if (MDNode *Types = A.getParent()->getMetadata(Kind);
        Types && A.getArgNo() < Types->getNumOperands())
      if (auto *Name =
              dyn_cast_or_null<MDString>(Types->getOperand(A.getArgNo())))
        return Name->getString();
  return "";
}

static Align pointeeAlignmentOf(StringRef Pointer) {
  // That of long16, so it suits any struct of OpenCL's types.
  const Align Largest(128);
  if (!Pointer.consume_back("*"))
    return Largest;
  StringRef Scalar = Pointer.rtrim("0123456789");
  unsigned Elements = 1;
  if (Scalar != Pointer &&
      (Pointer.drop_front(Scalar.size()).getAsInteger(10, Elements) ||
       !is_contained({2U, 3U, 4U, 8U, 16U}, Elements)))
    return Largest;
  Scalar.consume_front("u");
  unsigned Bytes = StringSwitch<unsigned>(Scalar)
                       .Case("void", 1)
                       .Case("char", 1)
                       .Case("short", 2)
                       .Case("half", 2)
                       .Case("int", 4)
                       .Case("float", 4)
                       .Case("long", 8)
                       .Case("double", 8)
                       .Default(0);
  return Bytes ? Align(Bytes * PowerOf2Ceil(Elements)) : Largest;
}

bool amdgpu::alignLocalArguments(Module &M) {
  bool Changed = false;
  for (Function &F : M) {
    if (F.getCallingConv() != CallingConv::AMDGPU_KERNEL || F.isDeclaration())
      continue;
    for (Argument &A : F.args()) {
      if (!A.getType()->isPointerTy() || A.getParamAlign() ||
          A.getType()->getPointerAddressSpace() != AMDGPUAS::LOCAL_ADDRESS)
        continue;
      if (Align Needed = pointeeAlignmentOf(sourceTypeOf(A)); Needed > 1) {
        A.addAttr(Attribute::getWithAlignment(M.getContext(), Needed));
        Changed = true;
      }
    }
  }
  return Changed;
}
