//===- SoftFloat.cpp - Arithmetic that the host lacks ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/SoftFloat.h"
#include "llvm/ADT/APFloat.h"
#include <cfenv>

using namespace llvm;

namespace wavelower::sim {

static APFloat convert(APFloat Value, const fltSemantics &Format,
                       RoundingMode Mode = RoundingMode::NearestTiesToEven) {
  bool LosesInfo;
  Value.convert(Format, Mode, &LosesInfo);
  return Value;
}

static uint16_t narrow(double Value, const fltSemantics &Format,
                       RoundingMode Mode) {
  return convert(APFloat(Value), Format, Mode).bitcastToAPInt().getZExtValue();
}

static RoundingMode hostRoundingMode() {
  switch (std::fegetround()) {
  case FE_UPWARD:
    return RoundingMode::TowardPositive;
  case FE_DOWNWARD:
    return RoundingMode::TowardNegative;
  case FE_TOWARDZERO:
    return RoundingMode::TowardZero;
  default:
    return RoundingMode::NearestTiesToEven;
  }
}

Half::Half(double Value)
    : Bits(narrow(Value, APFloat::IEEEhalf(), hostRoundingMode())) {}

Half::operator double() const {
  return APFloat(APFloat::IEEEhalf(), APInt(16, Bits)).convertToDouble();
}

Half Half::towardZero(double Value) {
  return bit_cast<Half>(
      narrow(Value, APFloat::IEEEhalf(), RoundingMode::TowardZero));
}

uint16_t roundToBFloat(float Value) {
  return narrow(Value, APFloat::BFloat(), RoundingMode::NearestTiesToEven);
}

double scaledFma(double A, double B, double C, int Exponent) {
  auto Widen = [](double X) {
    return convert(APFloat(X), APFloat::IEEEquad());
  };
  APFloat Sum = Widen(A);
  Sum.fusedMultiplyAdd(Widen(B), Widen(C), RoundingMode::NearestTiesToEven);
  Sum = scalbn(Sum, Exponent, RoundingMode::NearestTiesToEven);
  return convert(Sum, APFloat::IEEEdouble()).convertToDouble();
}

uint64_t twoOverPiBits(unsigned Shift) {
  // The hardware's table ends after this many bits.
  constexpr unsigned TableBits = 1201;
  static const APInt Table = [] {
    // Euler's series: pi/2 is the sum of k! / (2k + 1)!!.
    constexpr unsigned Point = TableBits + 64, Width = 2 * Point;
    APInt HalfPi(Width, 0), Term = APInt::getOneBitSet(Width, Point);
    for (uint64_t K = 1; !Term.isZero(); ++K) {
      HalfPi += Term;
      Term = (Term * K).udiv(2 * K + 1);
    }
    return APInt::getOneBitSet(Width, Point + TableBits)
        .udiv(HalfPi)
        .trunc(TableBits);
  }();
  if (Shift >= TableBits)
    return 0;
  return Table.shl(Shift).extractBitsAsZExtValue(53, TableBits - 53);
}

} // namespace wavelower::sim
