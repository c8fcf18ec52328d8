//===- IntegerOperations.cpp - Integer arithmetic and comparisons ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/OperationTable.h"
#include <algorithm>
#include <limits>

namespace wavelower::sim {

template <typename T> static T saturate(I64 Value) {
  return std::clamp<I64>(Value, std::numeric_limits<T>::min(),
                         std::numeric_limits<T>::max());
}

template <typename T> static T distance(T A, T B) {
  return A > B ? A - B : B - A;
}

/// The low \p Bits bits of \p Value, extended as T's signedness says.
template <typename T, unsigned Bits> static I64 low(U32 Value) {
  return T(Value << (32 - Bits)) >> (32 - Bits);
}

template <typename T, unsigned Bits, typename Other = T>
static I64 dot(U32 A, U32 B, I64 Sum) {
  I64 Total = Sum;
  for (unsigned At = 0; At < 32; At += Bits)
    Total += low<T, Bits>(A >> At) * low<Other, Bits>(B >> At);
  return Total;
}

template <unsigned Bits> static U32 sumOfDistances(U32 A, U32 B) {
  U32 Sum = 0;
  for (unsigned At = 0; At < 32; At += Bits)
    Sum += distance(low<U32, Bits>(A >> At), low<U32, Bits>(B >> At));
  return Sum;
}

/// Leaves out the bytes of \p Reference that are zero.
static U32 maskedDistances(U32 A, U32 Reference) {
  U32 Sum = 0;
  for (unsigned At = 0; At < 32; At += 8)
    if (uint8_t Byte = Reference >> At)
      Sum += distance<uint8_t>(A >> At, Byte);
  return Sum;
}

/// Slides \p Reference along \p Bytes and adds each result to 16 bits of Sums.
static U64 atFourOffsets(U32 (*Compare)(U32, U32), U64 Bytes, U32 Reference,
                         U64 Sums) {
  U64 Result = 0;
  for (unsigned I = 0; I < 4; ++I)
    Result |= U64(U16(Compare(Bytes >> 8 * I, Reference) + (Sums >> 16 * I)))
              << 16 * I;
  return Result;
}

template <typename T> static U16 shiftAndPack(I32 Low, I32 High, U32 Shift) {
  return uint8_t(saturate<T>(Low >> Shift % 32)) |
         uint8_t(saturate<T>(High >> Shift % 32)) << 8;
}

static Flagged<U32> withCarry(U64 Wide) { return {U32(Wide), Wide >> 32 != 0}; }
static Flagged<I32> withOverflow(I64 Wide) {
  return {I32(Wide), Wide != I32(Wide)};
}

template <typename T>
static void addOrdering(OperationTable &Table, std::string_view Type) {
  Table.setType(Type);
  Table.add("v_cmp_f_$", [](T, T) { return false; });
  Table.add("v_cmp_t_$", [](T, T) { return true; });
  Table.add("v_cmp_eq_$ s_cmp_eq_$ s_cmpk_eq_$",
            [](T A, T B) { return A == B; });
  Table.add("v_cmp_ne_$ s_cmp_lg_$ s_cmpk_lg_$",
            [](T A, T B) { return A != B; });
  Table.add("v_cmp_lt_$ s_cmp_lt_$ s_cmpk_lt_$",
            [](T A, T B) { return A < B; });
  Table.add("v_cmp_le_$ s_cmp_le_$ s_cmpk_le_$",
            [](T A, T B) { return A <= B; });
  Table.add("v_cmp_gt_$ s_cmp_gt_$ s_cmpk_gt_$",
            [](T A, T B) { return A > B; });
  Table.add("v_cmp_ge_$ s_cmp_ge_$ s_cmpk_ge_$",
            [](T A, T B) { return A >= B; });
  Table.add("v_min_$ atomic_min_$", [](T A, T B) { return std::min(A, B); });
  Table.add("v_max_$ atomic_max_$", [](T A, T B) { return std::max(A, B); });
}

/// Operations on 16 and 32 bits, signed and unsigned.
template <typename T>
static void addNarrow(OperationTable &Table, std::string_view Type) {
  using std::max, std::min;
  addOrdering<T>(Table, Type);
  Table.add("v_add_$ v_add_nc_$ atomic_add_$",
            [](T A, T B) -> T { return U32(A) + B; });
  Table.add("v_sub_$ v_sub_nc_$ atomic_sub_$",
            [](T A, T B) -> T { return U32(A) - B; });
  Table.add("v_subrev_$ v_subrev_nc_$ atomic_rsub_$",
            [](T A, T B) -> T { return U32(B) - A; });
  Table.add("v_add_$.clamp v_add_nc_$.clamp",
            [](T A, T B) { return saturate<T>(I64(A) + B); });
  Table.add("v_sub_$.clamp v_sub_nc_$.clamp atomic_sub_clamp_$ atomic_csub_$",
            [](T A, T B) { return saturate<T>(I64(A) - B); });
  Table.add("v_subrev_$.clamp v_subrev_nc_$.clamp",
            [](T A, T B) { return saturate<T>(I64(B) - A); });
  Table.add("v_mul_lo_$ s_mul_$ s_mulk_$",
            [](T A, T B) -> T { return U32(A) * B; });
  Table.add("v_min3_$", [](T A, T B, T C) { return min(min(A, B), C); });
  Table.add("v_max3_$", [](T A, T B, T C) { return max(max(A, B), C); });
  Table.add("v_med3_$",
            [](T A, T B, T C) { return max(min(A, B), min(max(A, B), C)); });
  if constexpr (sizeof(T) == 2) {
    Table.add("v_mad_$ v_mad_legacy_$",
              [](T A, T B, T C) -> T { return U32(A) * B + C; });
    Table.add("v_mad_$.clamp",
              [](T A, T B, T C) { return saturate<T>(I64(A) * B + C); });
  } else {
    Table.add("v_minmax_$", [](T A, T B, T C) { return max(min(A, B), C); });
    Table.add("v_maxmin_$", [](T A, T B, T C) { return min(max(A, B), C); });
    Table.add("s_min_$", [](T A, T B) { return Flagged<T>{min(A, B), A < B}; });
    Table.add("s_max_$", [](T A, T B) { return Flagged<T>{max(A, B), A > B}; });
  }
}

/// Products that are wider than their factors. '$' is "i" or "u" here.
template <typename T, typename Short, typename Long>
static void addProducts(OperationTable &Table, std::string_view Sign) {
  Table.setType(Sign);
  Table.add("v_mul_hi_$32 s_mul_hi_$32",
            [](T A, T B) -> T { return Long(A) * B >> 32; });
  Table.add("v_mul_$32_$24",
            [](T A, T B) -> T { return low<T, 24>(A) * low<T, 24>(B); });
  Table.add("v_mul_$32_$24.clamp", [](T A, T B) {
    return saturate<T>(low<T, 24>(A) * low<T, 24>(B));
  });
  Table.add("v_mul_hi_$32_$24",
            [](T A, T B) -> T { return low<T, 24>(A) * low<T, 24>(B) >> 32; });
  Table.add("v_mad_$32_$24", [](T A, T B, T C) -> T {
    return low<T, 24>(A) * low<T, 24>(B) + C;
  });
  Table.add("v_mad_$32_$24.clamp", [](T A, T B, T C) {
    return saturate<T>(low<T, 24>(A) * low<T, 24>(B) + C);
  });
  Table.add("v_mad_$32_$16",
            [](Short A, Short B, T C) -> T { return I64(A) * B + C; });
  Table.add("v_mad_$64_$32 v_mad_co_$64_$32", [](T A, T B, Long C) {
    // The flag is bit 64 of the exact sum.
    __int128 Sum = __int128(Long(A) * B) + C;
    return Flagged<Long>{Long(Sum), (Sum >> 64 & 1) != 0};
  });
  Table.add("v_dot2_$32_$16 v_dot2c_$32_$16",
            [](U32 A, U32 B, T C) -> T { return dot<T, 16>(A, B, C); });
  Table.add("v_dot4_$32_$8 v_dot4c_$32_$8",
            [](U32 A, U32 B, T C) -> T { return dot<T, 8>(A, B, C); });
  Table.add("v_dot8_$32_$4 v_dot8c_$32_$4",
            [](U32 A, U32 B, T C) -> T { return dot<T, 4>(A, B, C); });
  Table.add("v_dot2_$32_$16.clamp",
            [](U32 A, U32 B, T C) { return saturate<T>(dot<T, 16>(A, B, C)); });
  Table.add("v_dot4_$32_$8.clamp",
            [](U32 A, U32 B, T C) { return saturate<T>(dot<T, 8>(A, B, C)); });
  Table.add("v_dot8_$32_$4.clamp",
            [](U32 A, U32 B, T C) { return saturate<T>(dot<T, 4>(A, B, C)); });
  Table.add("v_cvt_pk_$16_$32", [](T A, T B) {
    return U16(saturate<Short>(A)) | U32(saturate<Short>(B)) << 16;
  });
}

/// '$' says which of the two vectors are signed.
template <typename X, typename Y>
static void addMixedDots(OperationTable &Table, std::string_view Signs) {
  Table.setType(Signs);
  Table.add("v_dot4_i32_iu8.$",
            [](U32 A, U32 B, I32 C) -> I32 { return dot<X, 8, Y>(A, B, C); });
  Table.add("v_dot8_i32_iu4.$",
            [](U32 A, U32 B, I32 C) -> I32 { return dot<X, 4, Y>(A, B, C); });
  Table.add("v_dot4_i32_iu8.$.clamp", [](U32 A, U32 B, I32 C) {
    return saturate<I32>(dot<X, 8, Y>(A, B, C));
  });
  Table.add("v_dot8_i32_iu4.$.clamp", [](U32 A, U32 B, I32 C) {
    return saturate<I32>(dot<X, 4, Y>(A, B, C));
  });
}

static void addCarries(OperationTable &Table) {
  Table.add("v_add_co_u32 s_add_u32 s_add_co_u32",
            [](U32 A, U32 B) { return withCarry(U64(A) + B); });
  Table.add("v_sub_co_u32 s_sub_u32 s_sub_co_u32",
            [](U32 A, U32 B) { return withCarry(U64(A) - B); });
  Table.add("v_subrev_co_u32",
            [](U32 A, U32 B) { return withCarry(U64(B) - A); });
  Table.add(
      "v_addc_co_u32 v_add_co_ci_u32 s_addc_u32 s_add_co_ci_u32",
      [](U32 A, U32 B, bool Carry) { return withCarry(U64(A) + B + Carry); });
  Table.add(
      "v_subb_co_u32 v_sub_co_ci_u32 s_subb_u32 s_sub_co_ci_u32",
      [](U32 A, U32 B, bool Borrow) { return withCarry(U64(A) - B - Borrow); });
  Table.add(
      "v_subbrev_co_u32 v_subrev_co_ci_u32",
      [](U32 A, U32 B, bool Borrow) { return withCarry(U64(B) - A - Borrow); });
  Table.add("v_add_co_u32.clamp", [](U32 A, U32 B) {
    return Flagged<U32>{saturate<U32>(I64(A) + B), A + B < A};
  });
  Table.add("v_sub_co_u32.clamp", [](U32 A, U32 B) {
    return Flagged<U32>{saturate<U32>(I64(A) - B), A < B};
  });
  Table.add("s_add_i32 s_add_co_i32 s_addk_i32 s_addk_co_i32",
            [](I32 A, I32 B) { return withOverflow(I64(A) + B); });
  Table.add("s_sub_i32 s_sub_co_i32",
            [](I32 A, I32 B) { return withOverflow(I64(A) - B); });
  Table.add("s_lshl1_add_u32",
            [](U32 A, U32 B) { return withCarry(U64(A) * 2 + B); });
  Table.add("s_lshl2_add_u32",
            [](U32 A, U32 B) { return withCarry(U64(A) * 4 + B); });
  Table.add("s_lshl3_add_u32",
            [](U32 A, U32 B) { return withCarry(U64(A) * 8 + B); });
  Table.add("s_lshl4_add_u32",
            [](U32 A, U32 B) { return withCarry(U64(A) * 16 + B); });
}

template <typename T>
static void addAtomicCounters(OperationTable &Table, std::string_view Type) {
  Table.setType(Type);
  Table.add("atomic_inc_$",
            [](T Old, T Limit) -> T { return Old >= Limit ? 0 : Old + 1; });
  Table.add("atomic_dec_$", [](T Old, T Limit) -> T {
    return Old == 0 || Old > Limit ? Limit : Old - 1;
  });
  Table.add("atomic_cond_sub_$",
            [](T Old, T A) -> T { return Old >= A ? Old - A : Old; });
}

void addIntegerOperations(OperationTable &Table) {
  addNarrow<I16>(Table, "i16");
  addNarrow<U16>(Table, "u16");
  addNarrow<I32>(Table, "i32");
  addNarrow<U32>(Table, "u32");
  addOrdering<I64>(Table, "i64");
  addOrdering<U64>(Table, "u64");
  addProducts<I32, I16, I64>(Table, "i");
  addProducts<U32, U16, U64>(Table, "u");
  addMixedDots<I32, I32>(Table, "ii");
  addMixedDots<I32, U32>(Table, "iu");
  addMixedDots<U32, I32>(Table, "ui");
  addMixedDots<U32, U32>(Table, "uu");
  addCarries(Table);
  addAtomicCounters<U32>(Table, "u32");
  addAtomicCounters<U64>(Table, "u64");

  Table.add("s_add_nc_u64 atomic_add_u64", [](U64 A, U64 B) { return A + B; });
  Table.add("s_sub_nc_u64 atomic_sub_u64", [](U64 A, U64 B) { return A - B; });
  Table.add("atomic_rsub_u64", [](U64 A, U64 B) { return B - A; });
  Table.add("s_mul_u64", [](U64 A, U64 B) { return A * B; });
  Table.add("s_abs_i32", [](I32 A) -> U32 { return distance<I64>(A, 0); })
      .TestsResult = true;
  Table
      .add("s_absdiff_i32",
           [](U32 A, U32 B) -> U32 { return distance<I64>(I32(A - B), 0); })
      .TestsResult = true;

  Table.add("v_add3_u32", [](U32 A, U32 B, U32 C) { return A + B + C; });
  Table.add("v_xad_u32", [](U32 A, U32 B, U32 C) { return (A ^ B) + C; });
  Table.add("v_lshl_add_u32",
            [](U32 A, U32 B, U32 C) { return (A << (B & 31)) + C; });
  Table.add("v_add_lshl_u32",
            [](U32 A, U32 B, U32 C) { return (A + B) << (C & 31); });
  Table.add("v_lshl_add_u64",
            [](U64 A, U32 B, U64 C) { return (A << (B & 7)) + C; });
  Table.add("v_sad_u32",
            [](U32 A, U32 B, U32 C) { return distance(A, B) + C; });
  Table.add("v_sad_u16",
            [](U32 A, U32 B, U32 C) { return sumOfDistances<16>(A, B) + C; });
  Table.add("v_sad_u8",
            [](U32 A, U32 B, U32 C) { return sumOfDistances<8>(A, B) + C; });
  Table.add("v_sad_hi_u8", [](U32 A, U32 B, U32 C) {
    return (sumOfDistances<8>(A, B) << 16) + C;
  });
  Table.add("v_msad_u8",
            [](U32 A, U32 B, U32 C) { return maskedDistances(A, B) + C; });
  Table.add("v_qsad_pk_u16_u8", [](U64 A, U32 B, U64 C) {
    return atFourOffsets(sumOfDistances<8>, A, B, C);
  });
  Table.add("v_mqsad_pk_u16_u8", [](U64 A, U32 B, U64 C) {
    return atFourOffsets(maskedDistances, A, B, C);
  });
  Table.add("v_lerp_u8", [](U32 A, U32 B, U32 RoundUp) {
    U32 Means = 0;
    for (unsigned At = 0; At < 32; At += 8)
      Means |= ((A >> At & 255) + (B >> At & 255) + (RoundUp >> At & 1)) / 2
               << At;
    return Means;
  });
  Table.add("v_ashr_pk_i8_i32",
            [](I32 A, I32 B, U32 N) { return shiftAndPack<int8_t>(A, B, N); });
  Table.add("v_ashr_pk_u8_i32",
            [](I32 A, I32 B, U32 N) { return shiftAndPack<uint8_t>(A, B, N); });
  Table.add("v_sat_pk_u8_i16", [](U32 A) -> U16 {
    return saturate<uint8_t>(I16(A)) | saturate<uint8_t>(I16(A >> 16)) << 8;
  });
}

} // namespace wavelower::sim
