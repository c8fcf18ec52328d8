//===- Operation.h - What an arithmetic operation computes ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SIM_OPERATION_H
#define WAVELOWER_LIB_SIM_OPERATION_H

#include <array>
#include <cstdint>
#include <string_view>

namespace wavelower::sim {

constexpr unsigned MaxLanes = 64;

/// One value per lane. The high words of 64-bit values follow all the low
/// ones, as they do in the register file.
using LaneValues = std::array<uint32_t, 2 * MaxLanes>;

/// Decides an operand's width and what a constant or a modifier does to it.
enum class ValueType : uint8_t {
  None,
  B16,
  B32,
  B64,
  I64,
  F16,
  F32,
  F64,
  F16x2
};

inline unsigned bitWidth(ValueType Type) {
  switch (Type) {
  case ValueType::B16:
  case ValueType::F16:
    return 16;
  case ValueType::B64:
  case ValueType::I64:
  case ValueType::F64:
    return 64;
  default:
    return 32;
  }
}

inline bool isFloat(ValueType Type) {
  return Type == ValueType::F16 || Type == ValueType::F32 ||
         Type == ValueType::F64;
}

/// The operands of one evaluation, each laid out as LaneValues.
struct Evaluation {
  unsigned Lanes;
  std::array<const uint32_t *, 3> Sources;
  uint32_t *Result;
  /// One bit per lane: a carry, a condition or the outcome of a comparison.
  uint64_t FlagsIn = 0, FlagsOut = 0;
};

/// The meaning of an operation, shared by its scalar, vector, packed and atomic
/// forms in every encoding and generation.
struct Operation {
  void (*Evaluate)(Evaluation &);
  ValueType Result = ValueType::None;
  std::array<ValueType, 3> Sources = {};
  uint8_t NumSources = 0;
  bool ReadsFlag = false, WritesFlag = false;
  /// The scalar form sets SCC to whether the result is not zero.
  bool TestsResult = false;
  enum class Denormals : uint8_t {
    ByMode,
    Keep,
    Flush
  } Denormal = Denormals::ByMode;
};

/// Looks up a mnemonic without its encoding suffix. An integer operation with
/// the clamp modifier is "MNEMONIC.clamp", an atomic one "atomic_NAME".
const Operation *findOperation(std::string_view Name);

/// The value of the MODE register that rounds to nearest and keeps denormals.
constexpr uint32_t IeeeMode = 0xf0;

void evaluate(const Operation &Op, Evaluation &E, uint32_t Mode);

/// Evaluates \p Op for one lane. \p Flag is read and written as \p Op says.
uint64_t evaluateOnce(const Operation &Op, std::array<uint64_t, 3> Sources,
                      bool &Flag, uint32_t Mode = IeeeMode);

} // namespace wavelower::sim

#endif
