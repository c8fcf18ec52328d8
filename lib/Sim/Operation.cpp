//===- Operation.cpp - Evaluates in a floating-point mode -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/Operation.h"
#include <cfenv>

namespace wavelower::sim {

/// The mode's two bits for \p Type, from the four at \p Offset.
static unsigned modeBits(uint32_t Mode, unsigned Offset, ValueType Type) {
  return Mode >> (Offset + (Type == ValueType::F32 ? 0 : 2)) & 3;
}

static void flushDenormals(ValueType Type, unsigned Lanes, const uint32_t *In,
                           uint32_t *Out) {
  uint32_t Sign = Type == ValueType::F16 ? 0x8000 : 0x80000000;
  uint32_t Exponent = Type == ValueType::F16   ? 0x7c00
                      : Type == ValueType::F32 ? 0x7f800000
                                               : 0x7ff00000;
  unsigned Top = Type == ValueType::F64 ? MaxLanes : 0;
  for (unsigned Lane = 0; Lane < Lanes; ++Lane) {
    uint32_t High = In[Top + Lane];
    Out[Lane] = High & Exponent ? In[Lane] : 0;
    Out[Top + Lane] = High & Exponent ? High : High & Sign;
  }
}

static void evaluateInMode(const Operation &Op, Evaluation &E, uint32_t Mode) {
  constexpr unsigned KeepsInputs = 1, KeepsOutputs = 2;
  auto Flushes = [&](ValueType Type, unsigned KeepBit) {
    return isFloat(Type) && Op.Denormal != Operation::Denormals::Keep &&
           (Op.Denormal == Operation::Denormals::Flush ||
            !(modeBits(Mode, 4, Type) & KeepBit));
  };
  std::array<LaneValues, 3> Flushed;
  Evaluation Copy = E;
  for (unsigned I = 0; I < Op.NumSources; ++I)
    if (Flushes(Op.Sources[I], KeepsInputs)) {
      flushDenormals(Op.Sources[I], E.Lanes, E.Sources[I], Flushed[I].data());
      Copy.Sources[I] = Flushed[I].data();
    }

  static constexpr int HostModes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD,
                                      FE_TOWARDZERO};
  unsigned Rounding = isFloat(Op.Result) ? modeBits(Mode, 0, Op.Result) : 0;
  if (Rounding)
    std::fesetround(HostModes[Rounding]);
  Op.Evaluate(Copy);
  if (Rounding)
    std::fesetround(FE_TONEAREST);

  E.FlagsOut = Copy.FlagsOut;
  if (Flushes(Op.Result, KeepsOutputs))
    flushDenormals(Op.Result, E.Lanes, E.Result, E.Result);
}

void evaluate(const Operation &Op, Evaluation &E, uint32_t Mode) {
  if (uint8_t(Mode) == IeeeMode && Op.Denormal != Operation::Denormals::Flush)
    Op.Evaluate(E);
  else
    evaluateInMode(Op, E, Mode);
}

uint64_t evaluateOnce(const Operation &Op, std::array<uint64_t, 3> Sources,
                      bool &Flag, uint32_t Mode) {
  // Four one-lane values fit side by side in one LaneValues.
  LaneValues Words;
  for (unsigned I = 0; I < 3; ++I) {
    Words[I] = Sources[I];
    Words[I + MaxLanes] = Sources[I] >> 32;
  }
  Words[3] = Words[3 + MaxLanes] = 0;
  Evaluation E{1, {&Words[0], &Words[1], &Words[2]}, &Words[3], Flag};
  evaluate(Op, E, Mode);
  if (Op.WritesFlag)
    Flag = E.FlagsOut;
  return Words[3] | uint64_t(Words[3 + MaxLanes]) << 32;
}

} // namespace wavelower::sim
