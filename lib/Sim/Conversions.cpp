//===- Conversions.cpp - Conversions between number formats ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/OperationTable.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>
#include <cmath>

namespace wavelower::sim {

/// Truncates and saturates; a NaN gives 0.
template <typename T> static T toInteger(double Value) {
  if (std::isnan(Value))
    return 0;
  return std::clamp<double>(Value, std::numeric_limits<T>::min(),
                            std::numeric_limits<T>::max());
}

/// Maps [-1, 1] or [0, 1] onto the range of a 16-bit integer.
template <typename T> static U32 toNormalized(double Value) {
  return U16(toInteger<T>(std::nearbyint(std::clamp(Value, -1.0, 1.0) *
                                         std::numeric_limits<T>::max())));
}

template <typename Int, typename Float>
static void addBothWays(OperationTable &Table, std::string_view ToInt,
                        std::string_view ToFloat) {
  Table.add(ToInt, [](Float A) { return toInteger<Int>(A); });
  Table.add(ToFloat, [](Int A) { return Float(A); });
}

template <typename T>
static void addNormalizing(OperationTable &Table, std::string_view Type) {
  Table.setType(Type);
  Table.add("v_cvt_norm_$_f16",
            [](Half A) -> U16 { return toNormalized<T>(A); });
  Table.add("v_cvt_pknorm_$_f16 v_cvt_pk_norm_$_f16", [](Half A, Half B) {
    return toNormalized<T>(A) | toNormalized<T>(B) << 16;
  });
  Table.add("v_cvt_pknorm_$_f32 v_cvt_pk_norm_$_f32", [](float A, float B) {
    return toNormalized<T>(A) | toNormalized<T>(B) << 16;
  });
  Table.add("v_cvt_pk_$_f32", [](float A, float B) {
    return U16(toInteger<T>(A)) | U32(toInteger<T>(B)) << 16;
  });
}

void addConversions(OperationTable &Table) {
  addBothWays<I16, Half>(Table, "v_cvt_i16_f16", "v_cvt_f16_i16");
  addBothWays<U16, Half>(Table, "v_cvt_u16_f16", "v_cvt_f16_u16");
  addBothWays<I32, float>(Table, "v_cvt_i32_f32 s_cvt_i32_f32",
                          "v_cvt_f32_i32 s_cvt_f32_i32");
  addBothWays<U32, float>(Table, "v_cvt_u32_f32 s_cvt_u32_f32",
                          "v_cvt_f32_u32 s_cvt_f32_u32");
  addBothWays<I32, double>(Table, "v_cvt_i32_f64", "v_cvt_f64_i32");
  addBothWays<U32, double>(Table, "v_cvt_u32_f64", "v_cvt_f64_u32");
  addNormalizing<I16>(Table, "i16");
  addNormalizing<U16>(Table, "u16");

  Table.add("v_cvt_f16_f32 s_cvt_f16_f32", [](float A) { return Half(A); });
  Table.add("v_cvt_f32_f16 s_cvt_f32_f16", [](Half A) -> float { return A; });
  Table.add("s_cvt_hi_f32_f16", [](HalfPair A) -> float { return A.High; });
  Table.add("v_cvt_f32_f64", [](double A) -> float { return A; });
  Table.add("v_cvt_f64_f32", [](float A) -> double { return A; });
  Table.add("v_cvt_pk_f16_f32",
            [](float A, float B) { return HalfPair{A, B}; });
  Table.add("v_cvt_pk_bf16_f32", [](float A, float B) {
    return roundToBFloat(A) | U32(roundToBFloat(B)) << 16;
  });
  Table.add("v_cvt_f32_bf16", [](U16 A) { return U32(A) << 16; });
  Table.add("v_pack_b32_f16", [](Half A, Half B) { return HalfPair{A, B}; });
  Table.add("v_cvt_pkrtz_f16_f32 v_cvt_pk_rtz_f16_f32 s_cvt_pk_rtz_f16_f32",
            [](float A, float B) {
              return HalfPair{Half::towardZero(A), Half::towardZero(B)};
            });

  Table.add("v_cvt_flr_i32_f32 v_cvt_floor_i32_f32",
            [](float A) { return toInteger<I32>(std::floor(A)); });
  Table.add("v_cvt_rpi_i32_f32 v_cvt_nearest_i32_f32",
            [](float A) { return toInteger<I32>(std::floor(A + 0.5)); });
  Table.add("v_cvt_f32_ubyte0", [](U32 A) -> float { return A & 255; });
  Table.add("v_cvt_f32_ubyte1", [](U32 A) -> float { return A >> 8 & 255; });
  Table.add("v_cvt_f32_ubyte2", [](U32 A) -> float { return A >> 16 & 255; });
  Table.add("v_cvt_f32_ubyte3", [](U32 A) -> float { return A >> 24; });
  Table.add("v_cvt_off_f32_i4",
            [](U32 A) { return llvm::SignExtend32<4>(A) / 16.0f; });
  Table.add("v_cvt_pk_u8_f32", [](float A, U32 Byte, U32 Old) {
    unsigned At = Byte % 4 * 8;
    return (Old & ~(255u << At)) | U32(toInteger<uint8_t>(std::nearbyint(A)))
                                       << At;
  });
}

} // namespace wavelower::sim
