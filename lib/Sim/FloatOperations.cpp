//===- FloatOperations.cpp - Floating-point arithmetic --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/OperationTable.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>
#include <cmath>

using llvm::bit_cast;

namespace wavelower::sim {

namespace {
/// The fields of a floating-point number.
template <typename T> struct Fields {
  static constexpr unsigned Width = sizeof(T) * 8;
  static constexpr unsigned MantissaBits = Width == 16   ? 10
                                           : Width == 32 ? 23
                                                         : 52;
  static constexpr int MaxExponent = (1 << (Width - 1 - MantissaBits)) - 1;
  static constexpr int Bias = MaxExponent / 2;

  explicit Fields(T Value) {
    U64 Bits = bit_cast<detail::BitsOf<T>>(Value);
    Negative = Bits >> (Width - 1);
    Exponent = Bits >> MantissaBits & MaxExponent;
    Mantissa = Bits & ((U64(1) << MantissaBits) - 1);
  }

  bool isNaN() const { return Exponent == MaxExponent && Mantissa; }
  bool isSignaling() const {
    return isNaN() && !(Mantissa >> (MantissaBits - 1));
  }

  /// The bit that stands for this number in the mask of v_cmp_class.
  unsigned classBit() const {
    if (isNaN())
      return isSignaling() ? 0 : 1;
    // Zero, denormal, normal and infinite, outwards from the middle.
    unsigned Rank = Exponent == MaxExponent ? 3 : Exponent ? 2 : Mantissa != 0;
    return Negative ? 5 - Rank : 6 + Rank;
  }

  bool Negative;
  int Exponent;
  U64 Mantissa;
};
} // namespace

/// The host type in which T's arithmetic is done.
template <typename T>
using Host = std::conditional_t<std::is_same_v<T, Half>, double, T>;

constexpr double NaN = std::numeric_limits<double>::quiet_NaN();
constexpr double Infinity = std::numeric_limits<double>::infinity();

template <typename F> static F quiet(F A) { return std::isnan(A) ? A + A : A; }

/// These two order -0 below +0 and prefer a number to a NaN.
template <typename F> static F minNumber(F A, F B) {
  return std::isnan(B) || A < B || (A == B && std::signbit(A)) ? A : B;
}
template <typename F> static F maxNumber(F A, F B) {
  return -minNumber(-A, -B);
}

/// These two propagate a NaN.
template <typename F> static F minimum(F A, F B) {
  return std::isunordered(A, B) ? F(NaN) : minNumber(A, B);
}
template <typename F> static F maximum(F A, F B) {
  return std::isunordered(A, B) ? F(NaN) : maxNumber(A, B);
}

/// The minimum or maximum of IEEE 754-2008, which chips before gfx12 compute.
template <typename T> static T unlessSignaling(T A, T B, T Result) {
  return Fields(A).isSignaling() || Fields(B).isSignaling() ? T(NaN) : Result;
}

template <typename F> static F median(F A, F B, F C) {
  if (std::isunordered(A, B) || std::isnan(C))
    return minNumber(minNumber(A, B), C);
  return maxNumber(minNumber(A, B), minNumber(maxNumber(A, B), C));
}

/// A NaN gives 0.
template <typename T> static T clampToUnit(T A) {
  return A > 1 ? T(1) : A > 0 ? A : T(0);
}

template <typename T> static T fraction(T Value) {
  Host<T> X = Value;
  T Result = X - std::floor(X);
  // A tiny negative number must not round up to 1.
  if (Result == 1)
    return bit_cast<T>(
        detail::BitsOf<T>(bit_cast<detail::BitsOf<T>>(Result) - 1));
  return Result;
}

/// The sine of an angle given in full turns, exact at the quarters.
static double sinTurns(double Turns) {
  double Reduced = std::remainder(Turns, 1.0);
  if (std::abs(Reduced) > 0.25)
    Reduced = std::copysign(0.5, Reduced) - Reduced;
  return std::sin(2 * llvm::numbers::pi * Reduced);
}

static double cosTurns(double Turns) {
  return sinTurns(0.25 - std::abs(std::remainder(Turns, 1.0)));
}

/// The power of two by which a division scales operands of extreme size.
template <typename T> constexpr int DivisionScale = sizeof(T) == 4 ? 64 : 128;

/// Scales \p Value, which is one of the other two, so that the Newton-Raphson
/// steps of a division meet no denormal. The flag says that only one of the two
/// is scaled, which v_div_fmas has to undo.
template <typename T>
static Flagged<T> divisionScale(T Value, T Denominator, T Numerator) {
  if (Numerator == 0 || Denominator == 0)
    return {T(NaN), false};
  constexpr T MinNormal = std::numeric_limits<T>::min();
  T Up = std::ldexp(Value, DivisionScale<T>),
    Down = std::ldexp(Value, -DivisionScale<T>);
  Fields<T> N(Numerator), D(Denominator);
  bool TinyReciprocal = std::abs(Denominator) > 1 / MinNormal;
  bool TinyQuotient = std::abs(Numerator / Denominator) < MinNormal;

  if (N.Exponent - D.Exponent >= (sizeof(T) == 4 ? 96 : 768))
    return {Value == Denominator ? Up : Value, true};
  if (D.Exponent == 0)
    return {Up, false};
  if (TinyReciprocal)
    return {!TinyQuotient || Value == Denominator ? Down : Value, TinyQuotient};
  if (TinyQuotient)
    return {Value == Numerator ? Up : Value, true};
  return {N.Exponent <= (sizeof(T) == 4 ? 23 : 53) ? Up : Value, false};
}

template <typename T> static T divisionFma(T A, T B, T Quotient, bool Scaled) {
  if (!Scaled)
    return std::fma(A, B, Quotient);
  bool Large = Fields(Quotient).Exponent > Fields<T>::Bias;
  return scaledFma(A, B, Quotient,
                   Large ? DivisionScale<T> : -DivisionScale<T>);
}

template <typename T>
static T divisionFixup(T Quotient, T Denominator, T Numerator) {
  double Q = Quotient, D = Denominator, N = Numerator;
  if (!std::isfinite(N) || !std::isfinite(D) || N == 0 || D == 0)
    return N / D;
  double Sign = std::signbit(N) == std::signbit(D) ? 1 : -1;
  constexpr int Underflow = Fields<T>::Bias + Fields<T>::MantissaBits;
  if (Fields(Numerator).Exponent - Fields(Denominator).Exponent < -Underflow)
    return Sign * 0;
  return std::copysign(std::isfinite(Q) ? Q : Infinity, Sign);
}

static double trigPreop(double Angle, U32 Segment) {
  int Exponent = Fields(Angle).Exponent;
  int Shift = Segment % 32 * 53 + std::max(Exponent - 1077, 0);
  return std::ldexp(twoOverPiBits(Shift),
                    -53 - Shift + (Exponent >= 1968 ? 128 : 0));
}

template <typename T> static void addComparisons(OperationTable &Table) {
  using F = Host<T>;
  using Mask = std::conditional_t<sizeof(T) == 2, U16, U32>;
  Table.add("v_cmp_f_$", [](T, T) { return false; });
  Table.add("v_cmp_t_$ v_cmp_tru_$", [](T, T) { return true; });
  Table.add("v_cmp_lt_$ s_cmp_lt_$", [](T A, T B) { return A < B; });
  Table.add("v_cmp_eq_$ s_cmp_eq_$", [](T A, T B) { return A == B; });
  Table.add("v_cmp_le_$ s_cmp_le_$", [](T A, T B) { return A <= B; });
  Table.add("v_cmp_gt_$ s_cmp_gt_$", [](T A, T B) { return A > B; });
  Table.add("v_cmp_ge_$ s_cmp_ge_$", [](T A, T B) { return A >= B; });
  Table.add("v_cmp_lg_$ s_cmp_lg_$", [](T A, T B) { return A < B || A > B; });
  Table.add("v_cmp_o_$ s_cmp_o_$",
            [](T A, T B) { return !std::isunordered(F(A), F(B)); });
  Table.add("v_cmp_u_$ s_cmp_u_$",
            [](T A, T B) { return std::isunordered(F(A), F(B)); });
  Table.add("v_cmp_nlt_$ s_cmp_nlt_$", [](T A, T B) { return !(A < B); });
  Table.add("v_cmp_neq_$ s_cmp_neq_$", [](T A, T B) { return A != B; });
  Table.add("v_cmp_nle_$ s_cmp_nle_$", [](T A, T B) { return !(A <= B); });
  Table.add("v_cmp_ngt_$ s_cmp_ngt_$", [](T A, T B) { return !(A > B); });
  Table.add("v_cmp_nge_$ s_cmp_nge_$", [](T A, T B) { return !(A >= B); });
  Table.add("v_cmp_nlg_$ s_cmp_nlg_$",
            [](T A, T B) { return !(A < B || A > B); });
  Table
      .add("v_cmp_class_$",
           [](T A, Mask Classes) {
             return (Classes >> Fields(A).classBit() & 1) != 0;
           })
      .Denormal = Operation::Denormals::Keep;
}

template <typename T> static void addExtrema(OperationTable &Table) {
  using F = Host<T>;
  Table.add("v_min_$ s_min_$", [](T A, T B) {
    return unlessSignaling<T>(A, B, minNumber<F>(A, B));
  });
  Table.add("v_max_$ s_max_$", [](T A, T B) {
    return unlessSignaling<T>(A, B, maxNumber<F>(A, B));
  });
  Table.add("v_min_num_$ s_min_num_$ atomic_min_$ atomic_min_num_$",
            [](T A, T B) -> T { return quiet(minNumber<F>(A, B)); });
  Table.add("v_max_num_$ s_max_num_$ atomic_max_$ atomic_max_num_$",
            [](T A, T B) -> T { return quiet(maxNumber<F>(A, B)); });
  Table.add("v_minimum_$ s_minimum_$",
            [](T A, T B) -> T { return minimum<F>(A, B); });
  Table.add("v_maximum_$ s_maximum_$",
            [](T A, T B) -> T { return maximum<F>(A, B); });
  if constexpr (sizeof(T) < 8) {
    Table.add("v_min3_$ v_min3_num_$", [](T A, T B, T C) -> T {
      return minNumber<F>(minNumber<F>(A, B), C);
    });
    Table.add("v_max3_$ v_max3_num_$", [](T A, T B, T C) -> T {
      return maxNumber<F>(maxNumber<F>(A, B), C);
    });
    Table.add("v_minmax_$ v_minmax_num_$", [](T A, T B, T C) -> T {
      return maxNumber<F>(minNumber<F>(A, B), C);
    });
    Table.add("v_maxmin_$ v_maxmin_num_$", [](T A, T B, T C) -> T {
      return minNumber<F>(maxNumber<F>(A, B), C);
    });
    Table.add("v_med3_$ v_med3_num_$",
              [](T A, T B, T C) -> T { return median<F>(A, B, C); });
    Table.add("v_minimum3_$", [](T A, T B, T C) -> T {
      return minimum<F>(minimum<F>(A, B), C);
    });
    Table.add("v_maximum3_$", [](T A, T B, T C) -> T {
      return maximum<F>(maximum<F>(A, B), C);
    });
    Table.add("v_minimummaximum_$", [](T A, T B, T C) -> T {
      return maximum<F>(minimum<F>(A, B), C);
    });
    Table.add("v_maximumminimum_$", [](T A, T B, T C) -> T {
      return minimum<F>(maximum<F>(A, B), C);
    });
  }
}

/// The hardware's approximations are good to about one unit in the last place.
/// These round the exact value instead.
template <typename T> static void addTranscendentals(OperationTable &Table) {
  auto Add = [&](std::string_view Names, auto Lambda) {
    Operation &Op = Table.add(Names, Lambda);
    if (sizeof(T) == 4)
      Op.Denormal = Operation::Denormals::Flush;
  };
  Add("v_rcp_$ v_rcp_iflag_$ v_s_rcp_$", [](T A) -> T { return 1 / A; });
  Add("v_sqrt_$ v_s_sqrt_$", [](T A) -> T { return std::sqrt(double(A)); });
  Add("v_rsq_$ v_s_rsq_$", [](T A) -> T { return 1 / std::sqrt(double(A)); });
  if constexpr (sizeof(T) < 8) {
    Add("v_exp_$ v_s_exp_$", [](T A) -> T { return std::exp2(double(A)); });
    Add("v_log_$ v_s_log_$", [](T A) -> T { return std::log2(double(A)); });
    Table.add("v_sin_$", [](T A) -> T { return sinTurns(A); });
    Table.add("v_cos_$", [](T A) -> T { return cosTurns(A); });
  }
}

template <typename T>
static void addArithmetic(OperationTable &Table, std::string_view Type) {
  using F = Host<T>;
  using Exponent = std::conditional_t<sizeof(T) == 2, I16, I32>;
  Table.setType(Type);
  addComparisons<T>(Table);
  addExtrema<T>(Table);
  addTranscendentals<T>(Table);
  Table.add("v_add_$ s_add_$ atomic_add_$",
            [](T A, T B) -> T { return A + B; });
  Table.add("v_sub_$ s_sub_$", [](T A, T B) -> T { return A - B; });
  Table.add("v_subrev_$", [](T A, T B) -> T { return B - A; });
  Table.add("v_mul_$ s_mul_$", [](T A, T B) -> T { return A * B; });
  Table.add("v_fma_$ v_fmac_$ v_fmaak_$ v_fmamk_$ s_fmac_$ s_fmaak_$ s_fmamk_$",
            [](T A, T B, T C) -> T { return std::fma(F(A), F(B), F(C)); });
  Table.add("clamp_$", [](T A) { return clampToUnit(A); });
  Table.add("v_floor_$ s_floor_$", [](T A) -> T { return std::floor(F(A)); });
  Table.add("v_ceil_$ s_ceil_$", [](T A) -> T { return std::ceil(F(A)); });
  Table.add("v_trunc_$ s_trunc_$", [](T A) -> T { return std::trunc(F(A)); });
  Table.add("v_rndne_$ s_rndne_$",
            [](T A) -> T { return std::nearbyint(F(A)); });
  Table.add("v_fract_$", [](T A) { return fraction(A); });
  Table.add("v_ldexp_$",
            [](T A, Exponent N) -> T { return std::ldexp(F(A), N); });
  Table.add("v_frexp_mant_$", [](T A) -> T {
    int Unused;
    return std::frexp(F(A), &Unused);
  });
  Table.add(sizeof(T) == 2 ? "v_frexp_exp_i16_$" : "v_frexp_exp_i32_$",
            [](T A) -> Exponent {
              return std::isfinite(F(A)) && A != 0 ? std::ilogb(F(A)) + 1 : 0;
            });
  Table.add("v_div_fixup_$",
            [](T Q, T D, T N) { return divisionFixup(Q, D, N); });
  if constexpr (sizeof(T) < 8)
    Table
        .add("v_mad_$ v_mac_$ v_madak_$ v_madmk_$",
             [](T A, T B, T C) -> T { return T(A * B) + C; })
        .Denormal = Operation::Denormals::Flush;
  if constexpr (sizeof(T) > 2) {
    Table.add("v_div_scale_$",
              [](T A, T D, T N) { return divisionScale(A, D, N); });
    Table
        .add("v_div_fmas_$",
             [](T A, T B, T Q, bool Scaled) {
               return divisionFma(A, B, Q, Scaled);
             })
        .Denormal = Operation::Denormals::Keep;
    Table.add("atomic_cmpswap_$", [](T Old, T New, T Expected) {
      return Old == Expected ? New : Old;
    });
  }
}

void addFloatOperations(OperationTable &Table) {
  addArithmetic<Half>(Table, "f16");
  addArithmetic<float>(Table, "f32");
  addArithmetic<double>(Table, "f64");

  // These differ only in clearing the high half of the result.
  Table.alias("v_mad_legacy_f16", "v_mad_f16");
  Table.alias("v_fma_legacy_f16", "v_fma_f16");
  Table.alias("v_div_fixup_legacy_f16", "v_div_fixup_f16");

  Table.add("clamp_f16x2", [](HalfPair A) {
    return HalfPair{clampToUnit(A.Low), clampToUnit(A.High)};
  });
  Table.add("v_trig_preop_f64",
            [](double A, U32 B) { return trigPreop(A, B); });
  Table.add("v_mul_legacy_f32 v_mul_dx9_zero_f32",
            [](float A, float B) { return A == 0 || B == 0 ? 0 : A * B; });
  Table.add("v_fma_legacy_f32 v_fmac_legacy_f32 v_fma_dx9_zero_f32 "
            "v_fmac_dx9_zero_f32",
            [](float A, float B, float C) {
              return A == 0 || B == 0 ? C : std::fma(A, B, C);
            });
  Table.add("v_dot2_f32_f16 v_dot2c_f32_f16 v_dot2acc_f32_f16",
            [](HalfPair A, HalfPair B, float C) -> float {
              return A.Low * B.Low + A.High * B.High + C;
            });
  Table.add("v_dot2_f16_f16", [](HalfPair A, HalfPair B, Half C) -> Half {
    return A.Low * B.Low + A.High * B.High + C;
  });
  Table.add("atomic_pk_add_f16", [](HalfPair A, HalfPair B) {
    return HalfPair{A.Low + B.Low, A.High + B.High};
  });
  Table.add("atomic_pk_add_bf16", [](U32 A, U32 B) {
    auto AddHigh = [](U32 X, U32 Y) -> U32 {
      return roundToBFloat(bit_cast<float>(X & 0xffff0000) +
                           bit_cast<float>(Y & 0xffff0000));
    };
    return AddHigh(A << 16, B << 16) | AddHigh(A, B) << 16;
  });
}

} // namespace wavelower::sim
