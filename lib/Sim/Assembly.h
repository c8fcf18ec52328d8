//===- Assembly.h - An instruction's operands and modifiers ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SIM_ASSEMBLY_H
#define WAVELOWER_LIB_SIM_ASSEMBLY_H

// LLVM does not install the tables that name an MCInst's operands, and their
// order differs between encodings. The printed form is documented and regular,
// so the simulator reads that.

#include "Sim/Operation.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace wavelower::sim {

/// What decoding depends on, beside the bytes.
struct Target {
  unsigned Generation, WaveSize;
  /// The vector registers that a wave owns. The accumulation registers come
  /// after the ordinary ones.
  unsigned VectorRegisters, FirstAccumulator;
  /// The waves of a group may run on two compute units, each with its own path
  /// to global memory. AMD calls this WGP mode.
  bool GroupSpansUnits = false;
  /// It has several L2 caches, as gfx942 does.
  bool HasChiplets = false;
};

/// Places in the scalar register file.
namespace sgpr {
constexpr unsigned FlatScratch = 102, XnackMask = 104, Vcc = 106, Ttmp = 108,
                   M0 = 124, Exec = 126, Scc = 128, Count = 160;
} // namespace sgpr

/// Flat addresses with these high words are in LDS and in scratch.
constexpr uint64_t LocalAperture = uint64_t(1) << 48,
                   PrivateAperture = uint64_t(2) << 48;

/// Adjacent halves of registers, the vector ones numbered after the scalar.
struct RegisterSpan {
  uint16_t Begin = 0, End = 0;

  bool empty() const { return Begin == End; }
  bool overlaps(RegisterSpan Other) const {
    return Begin < Other.End && Other.Begin < End;
  }
  /// One half of the first register.
  RegisterSpan half(bool High) const {
    assert(!empty() && Begin % 2 == 0 && "not a whole register");
    return {uint16_t(Begin + High), uint16_t(Begin + High + 1)};
  }
};

struct Operand {
  enum Kind : uint8_t { Off, Scalar, Vector, Constant } Is = Off;
  /// How a constant was written, which decides how it widens.
  enum Spelling : uint8_t { Integer, Literal, Float } Written = Integer;
  bool LowHalf = false, HighHalf = false;
  bool Negate = false, Absolute = false, SignExtend = false;
  uint16_t Register = 0, Words = 1;
  uint64_t Value = 0;

  static Operand constant(uint64_t Value) {
    Operand Result{Constant};
    Result.Value = Value;
    return Result;
  }

  /// A scalar register with one bit for each lane.
  static Operand laneMask(unsigned Register, const Target &T) {
    Operand Result{Scalar};
    Result.Register = Register;
    Result.Words = T.WaveSize / 32;
    return Result;
  }

  /// This operand, with a constant turned into the bits of a \p Type.
  Operand as(ValueType Type) const;
  /// Empty unless this is a register.
  RegisterSpan span() const;
};

/// Hands out the parts of one instruction. A part that is missing, or that
/// nobody asks for, makes the instruction unknown, so none is ever ignored by
/// accident.
class Assembly {
public:
  Assembly(llvm::StringRef Text, uint32_t FirstWord, const Target &T);

  /// Without the encoding's suffix.
  llvm::StringRef Mnemonic;
  /// The second instruction of a dual issue.
  llvm::StringRef Partner;
  /// For the few fields that are printed as macros.
  uint32_t FirstWord;
  const Target &For;
  /// The registers that the instruction reads or writes as soon as it is
  /// issued. Taking an operand adds an entry.
  llvm::SmallVector<RegisterSpan, 4> Used;

  unsigned operandsLeft() const { return Operands.size() - NextOperand; }
  Operand firstOperand() const {
    return Operands.empty() ? Operand() : Operands[0];
  }
  Operand takeOperand();
  /// Takes an operand that must be a vector register.
  Operand takeVector();
  /// Takes the result of an access, which hardware writes later.
  Operand takeLateResult(Operand::Kind File);

  /// The text of "Name:TEXT" or "Name(TEXT)", or an empty one for a bare flag.
  std::optional<llvm::StringRef> takeModifier(llvm::StringRef Name);
  bool takeFlag(llvm::StringRef Name) { return takeModifier(Name).has_value(); }
  std::optional<int64_t> takeNumber(llvm::StringRef Name);
  /// The numbers of "Name:[A,B,...]", or none.
  llvm::SmallVector<unsigned, 8> takeList(llvm::StringRef Name);
  void takeRest();

  void reject() { Rejected = true; }
  bool isUnderstood() const {
    return !Rejected && !operandsLeft() && Modifiers.empty();
  }
  bool exceedsRegisters() const { return ExceedsRegisters; }

private:
  bool parseOperand(llvm::StringRef Text, Operand &Result);
  bool parseRegister(llvm::StringRef Text, Operand &Result);

  llvm::SmallVector<Operand, 5> Operands;
  llvm::SmallVector<std::pair<llvm::StringRef, llvm::StringRef>, 5> Modifiers;
  unsigned NextOperand = 0;
  bool Rejected = false, ExceedsRegisters = false;
};

} // namespace wavelower::sim

#endif
