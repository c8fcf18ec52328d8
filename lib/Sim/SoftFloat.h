//===- SoftFloat.h - Arithmetic that the host lacks -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef WAVELOWER_LIB_SIM_SOFTFLOAT_H
#define WAVELOWER_LIB_SIM_SOFTFLOAT_H

#include <cstdint>

namespace wavelower::sim {

/// An IEEE half. Arithmetic happens in double and rounds on the way back, in
/// the host's current rounding mode.
struct Half {
  Half() = default;
  Half(double Value);
  operator double() const;

  static Half towardZero(double Value);

  uint16_t Bits;
};

uint16_t roundToBFloat(float Value);

/// (A * B + C) * 2^Exponent, with no rounding before the scaling.
double scaledFma(double A, double B, double C, int Exponent);

/// The 53 bits of 2/pi that start \p Shift bits after the binary point.
uint64_t twoOverPiBits(unsigned Shift);

} // namespace wavelower::sim

#endif
