//===- CodeObject.h - Loads a linked AMDGPU code object -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SIM_CODEOBJECT_H
#define WAVELOWER_LIB_SIM_CODEOBJECT_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/AMDHSAKernelDescriptor.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <array>
#include <optional>
#include <string>
#include <vector>

namespace wavelower::sim {

/// A field of the kernel argument segment, explicit or hidden.
struct Parameter {
  /// The metadata's value kind, such as "global_buffer".
  std::string Kind;
  uint32_t Offset = 0, Size = 0, PointeeAlignment = 1;
};

struct Kernel {
  std::string Name;
  llvm::amdhsa::kernel_descriptor_t Descriptor;
  /// The first instruction, as an offset in the image.
  uint64_t Entry = 0;
  uint32_t ArgumentBytes = 0, WaveSize = 64, MaxGroupSize = 0;
  std::optional<std::array<uint32_t, 3>> RequiredGroupSize;
  bool UniformGroups = false, DynamicStack = false;
  std::vector<Parameter> Parameters;
};

struct Function {
  std::string Name;
  uint64_t Begin, End;
};

/// A program-scope variable, at an offset in the image.
struct Variable {
  uint64_t Offset, Bytes;
};

/// A pointer in the image to another place in it.
struct Relocation {
  uint64_t Offset, TargetOffset;
};

/// The major version of the instruction set, if the simulator has \p Chip.
std::optional<unsigned> generationOf(llvm::StringRef Chip);

struct CodeObject {
  /// Where the image is in a device's memory.
  uint64_t Address = 0;
  std::string Chip;
  /// The major version of the instruction set, from 9 to 12.
  unsigned Generation = 0;
  std::vector<uint8_t> Image;
  /// Offsets in the image.
  uint64_t CodeBegin = 0, CodeEnd = 0, WritableBegin = UINT64_MAX;
  std::vector<Kernel> Kernels;
  std::vector<Function> Functions;
  llvm::StringMap<Variable> Variables;
  std::vector<Relocation> Relocations;
  /// Each is ID:COUNT:SIZE:...:FORMAT, with a size for each argument.
  std::vector<std::string> PrintfFormats;

  /// Everything in the result is checked against the size of the image.
  static llvm::Expected<CodeObject> load(llvm::MemoryBufferRef File);

  /// Sets the address, and the pointers in the image to match.
  void placeAt(uint64_t NewAddress);

  llvm::Expected<const Kernel &> findKernel(llvm::StringRef Name) const;

  /// An offset as a disassembly shows it, with the function that it is in.
  std::string describe(uint64_t Offset) const;
};

} // namespace wavelower::sim

#endif
