//===- SPIRV.cpp - A SPIR-V module's specialisation constants -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Device/SPIRV.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace wavelower::opencl;
using namespace wavelower::opencl::device;

constexpr uint32_t Magic = 0x07230203, HeaderWords = 5, SpecId = 1;
enum Opcode : uint16_t {
  TypeInt = 21,
  TypeFloat = 22,
  SpecConstantTrue = 48,
  SpecConstantFalse = 49,
  SpecConstant = 50,
  Decorate = 71
};

void SpecializationConstant::set(std::string &Module, const void *Value) const {
  if (IsTruthValue)
    Module[Offset] = *static_cast<const char *>(Value) ? SpecConstantTrue
                                                       : SpecConstantFalse;
  else
    std::memcpy(&Module[Offset], Value, Bytes);
}

std::optional<SpecializationConstants>
device::findSpecializationConstants(StringRef Module) {
  ArrayRef Words(reinterpret_cast<const support::ulittle32_t *>(Module.data()),
                 Module.size() / 4);
  if (Module.size() % 4 || Words.size() < HeaderWords || Words[0] != Magic)
    return std::nullopt;

  // Decorations come before types, and types before constants.
  std::map<uint32_t, uint32_t> Ids, TypeBytes;
  SpecializationConstants Found;
  for (size_t At = HeaderWords, Length; At < Words.size(); At += Length) {
    Length = Words[At] >> 16;
    if (!Length || Length > Words.size() - At)
      return std::nullopt;
    if (Length < 3)
      continue;
    uint16_t Op = Words[At];
    uint32_t First = Words[At + 1], Second = Words[At + 2];
    if (Op == Decorate && Second == SpecId && Length == 4)
      Ids[First] = Words[At + 3];
    else if (Op == TypeInt || Op == TypeFloat)
      TypeBytes[First] = Second / 8;
    else if ((Op == SpecConstantTrue || Op == SpecConstantFalse) &&
             Ids.count(Second))
      Found.insert({Ids[Second], {4 * At, 1, true}});
    else if (Op == SpecConstant && Ids.count(Second) &&
             TypeBytes[First] <= 4 * (Length - 3))
      Found.insert({Ids[Second], {4 * (At + 3), TypeBytes[First], false}});
  }
  return Found;
}
