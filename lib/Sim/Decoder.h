//===- Decoder.h - Turns machine code into actions ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SIM_DECODER_H
#define WAVELOWER_LIB_SIM_DECODER_H

#include "Sim/CodeObject.h"
#include "Sim/Instructions.h"
#include <memory>

namespace wavelower::sim {

struct Instruction {
  /// Null if the instruction cannot run; Problem then says why.
  Action Execute;
  const char *Problem = nullptr;
  unsigned Size = 4;
  std::string Text;
  /// The register that a trace shows afterwards.
  Operand Shown;
  /// The registers that must have no outstanding result.
  llvm::SmallVector<RegisterSpan, 4> Used;
};

/// Decodes the code that one kernel runs, each instruction when first reached.
class Decoder {
public:
  Decoder(const CodeObject &Object, const Kernel &K,
          bool MayHandleSignals = true);
  ~Decoder();

  const Target &target() const { return For; }
  /// Whether the chip has a feature, by LLVM's name for it.
  bool hasFeature(llvm::StringRef Name) const;
  /// For code that may belong to another kernel, with more registers.
  void allowAllRegisters();

  /// The instruction at an offset in the image, or null if that is not code.
  const Instruction *at(uint64_t Offset) {
    uint64_t Index = (Offset - Object.CodeBegin) / 4;
    if (Index >= Decoded.size() || Offset % 4)
      return nullptr;
    if (!Decoded[Index])
      Decoded[Index] = decode(Offset);
    return Decoded[Index].get();
  }

private:
  struct Disassembler;

  std::unique_ptr<Instruction> decode(uint64_t Offset) const;

  const CodeObject &Object;
  std::unique_ptr<Disassembler> MC;
  Target For;
  std::vector<std::unique_ptr<Instruction>> Decoded;
};

} // namespace wavelower::sim

#endif
