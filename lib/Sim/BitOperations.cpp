//===- BitOperations.cpp - Moves, logic, shifts and bit fields ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sim/OperationTable.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace wavelower::sim {

template <typename T> constexpr unsigned Width = sizeof(T) * 8;

/// Extracts a bit field, extended as T's signedness says.
template <typename T>
static T extractField(T Value, unsigned Offset, unsigned Size) {
  T Shifted = Value >> Offset % Width<T>;
  if (Size == 0)
    return 0;
  if (Size >= Width<T>)
    return Shifted;
  unsigned Unused = Width<T> - Size;
  return T(U64(Shifted) << Unused) >> Unused;
}

template <typename T> static I32 leadingZeros(T Value) {
  return Value ? countl_zero(Value) : -1;
}
template <typename T> static I32 trailingZeros(T Value) {
  return Value ? countr_zero(Value) : -1;
}

static U32 permuteBytes(U32 High, U32 Low, U32 Selectors) {
  U64 Bytes = Make_64(High, Low);
  U32 Result = 0;
  for (unsigned At = 0; At < 32; At += 8) {
    uint8_t Selector = Selectors >> At, Byte;
    if (Selector < 8)
      Byte = Bytes >> 8 * Selector;
    else if (Selector < 12) // The sign of one of the four 16-bit words.
      Byte = -(Bytes >> (16 * (Selector - 8) + 15) & 1);
    else
      Byte = Selector == 12 ? 0 : 255;
    Result |= U32(Byte) << At;
  }
  return Result;
}

template <typename T>
static void addLogic(OperationTable &Table, std::string_view Type) {
  using Signed = std::make_signed_t<T>;
  using Count = std::conditional_t<sizeof(T) == 2, U16, U32>;
  Table.setType(Type);
  Table.add("v_mov_$ s_mov_$ s_movk_i# v_accvgpr_read_$ v_accvgpr_write_$ "
            "v_accvgpr_mov_$",
            [](T A) { return A; });
  Table.add("v_cndmask_$",
            [](T A, T B, bool Second) { return Second ? B : A; });
  Table.add("v_not_$ s_not_$", [](T A) -> T { return ~A; }).TestsResult = true;
  Table.add("v_and_$ s_and_$ atomic_and_$", [](T A, T B) -> T { return A & B; })
      .TestsResult = true;
  Table.add("v_or_$ s_or_$ atomic_or_$", [](T A, T B) -> T { return A | B; })
      .TestsResult = true;
  Table.add("v_xor_$ s_xor_$ atomic_xor_$", [](T A, T B) -> T { return A ^ B; })
      .TestsResult = true;
  if constexpr (sizeof(T) < 8)
    Table.add("v_bitop3_$", [](T A, T B, T C, TruthTable Rows) {
      T Result = 0;
      for (unsigned Row = 0; Row < 8; ++Row)
        if (unsigned(Rows) >> Row & 1)
          Result |=
              (Row & 4 ? A : ~A) & (Row & 2 ? B : ~B) & (Row & 1 ? C : ~C);
      return Result;
    });
  Table.add("v_lshlrev_$", [](Count N, T A) -> T { return A << N % Width<T>; });
  Table.add("v_lshrrev_$", [](Count N, T A) -> T { return A >> N % Width<T>; });
  Table.add("v_ashrrev_i#",
            [](Count N, Signed A) -> T { return A >> N % Width<T>; });
}

/// Operations that exist on 32 and 64 bits only.
template <typename T>
static void addWordLogic(OperationTable &Table, std::string_view Type) {
  using Signed = std::make_signed_t<T>;
  addLogic<T>(Table, Type);
  auto Tested = [&](std::string_view Names, auto Lambda) {
    Table.add(Names, Lambda).TestsResult = true;
  };
  Tested("s_andn1_$ s_and_not0_$", [](T A, T B) { return ~A & B; });
  Tested("s_andn2_$ s_and_not1_$", [](T A, T B) { return A & ~B; });
  Tested("s_orn1_$ s_or_not0_$", [](T A, T B) { return ~A | B; });
  Tested("s_orn2_$ s_or_not1_$", [](T A, T B) { return A | ~B; });
  Tested("s_nand_$", [](T A, T B) { return ~(A & B); });
  Tested("s_nor_$", [](T A, T B) { return ~(A | B); });
  Tested("s_xnor_$ v_xnor_$", [](T A, T B) { return ~(A ^ B); });
  Tested("s_lshl_$", [](T A, U32 N) { return A << N % Width<T>; });
  Tested("s_lshr_$", [](T A, U32 N) { return A >> N % Width<T>; });
  Tested("s_ashr_i#", [](Signed A, U32 N) { return A >> N % Width<T>; });
  Tested("s_bfe_u#", [](T A, U32 Field) {
    return extractField(A, Field, Field >> 16 & 127);
  });
  Tested("s_bfe_i#", [](Signed A, U32 Field) {
    return extractField(A, Field, Field >> 16 & 127);
  });
  Tested("s_bcnt0_i32_$", [](T A) { return popcount(~A); });
  Tested("s_bcnt1_i32_$", [](T A) { return popcount(A); });
  Tested("s_wqm_$", [](T A) {
    return ((A | A >> 1 | A >> 2 | A >> 3) & ~T(0) / 15) * 15;
  });
  Tested("s_quadmask_$", [](T A) {
    T Quads = 0;
    for (unsigned Quad = 0; Quad < Width<T> / 4; ++Quad)
      Quads |= T((A >> 4 * Quad & 15) != 0) << Quad;
    return Quads;
  });

  Table.add("s_cselect_$ s_cmov_$ s_cmovk_i#",
            [](T A, T B, bool First) { return First ? A : B; });
  Table.add("s_bfm_$ v_bfm_$", [](U32 Size, U32 Offset) {
    return ((T(1) << Size % Width<T>)-1) << Offset % Width<T>;
  });
  Table.add("s_brev_$ v_bfrev_$", [](T A) { return reverseBits(A); });
  Table.add("s_ff0_i32_$", [](T A) { return trailingZeros(~A); });
  Table.add("s_ff1_i32_$ s_ctz_i32_$ v_ffbl_$ v_ctz_i32_$",
            [](T A) { return trailingZeros(A); });
  Table.add("s_flbit_i32_$ s_clz_i32_u# v_ffbh_u# v_clz_i32_u#",
            [](T A) { return leadingZeros(A); });
  Table.add(sizeof(T) == 4 ? "s_flbit_i32 s_cls_i32 v_ffbh_i32 v_cls_i32"
                           : "s_flbit_i32_i64 s_cls_i32_i64",
            [](Signed A) { return leadingZeros<T>(A < 0 ? ~A : A); });
  Table.add("s_bitset0_$",
            [](U32 N, T A) { return A & ~(T(1) << N % Width<T>); });
  Table.add("s_bitset1_$", [](U32 N, T A) { return A | T(1) << N % Width<T>; });
  Table.add("s_bitcmp0_$",
            [](T A, U32 N) { return (A >> N % Width<T> & 1) == 0; });
  Table.add("s_bitcmp1_$",
            [](T A, U32 N) { return (A >> N % Width<T> & 1) == 1; });

  Table.add("atomic_swap_$", [](T, T New) { return New; });
  Table.add("atomic_cmpswap_$", [](T Old, T New, T Expected) {
    return Old == Expected ? New : Old;
  });
  Table.add("atomic_mskor_$",
            [](T Old, T Clear, T Set) { return (Old & ~Clear) | Set; });
}

void addBitOperations(OperationTable &Table) {
  addLogic<U16>(Table, "b16");
  addWordLogic<U32>(Table, "b32");
  addWordLogic<U64>(Table, "b64");

  Table.add("v_or3_b32", [](U32 A, U32 B, U32 C) { return A | B | C; });
  Table.add("v_xor3_b32", [](U32 A, U32 B, U32 C) { return A ^ B ^ C; });
  Table.add("v_and_or_b32", [](U32 A, U32 B, U32 C) { return (A & B) | C; });
  Table.add("v_lshl_or_b32",
            [](U32 A, U32 N, U32 C) { return A << N % 32 | C; });
  Table.add("v_bfi_b32",
            [](U32 Mask, U32 A, U32 B) { return (Mask & A) | (~Mask & B); });
  Table.add("v_bfe_u32", [](U32 A, U32 Offset, U32 Size) {
    return extractField(A, Offset, Size % 32);
  });
  Table.add("v_bfe_i32", [](I32 A, U32 Offset, U32 Size) {
    return extractField(A, Offset, Size % 32);
  });
  Table.add("v_alignbit_b32",
            [](U32 A, U32 B, U32 N) -> U32 { return Make_64(A, B) >> N % 32; });
  Table.add("v_alignbyte_b32", [](U32 A, U32 B, U32 N) -> U32 {
    return Make_64(A, B) >> N % 4 * 8;
  });
  Table.add("v_perm_b32",
            [](U32 A, U32 B, U32 C) { return permuteBytes(A, B, C); });
  Table.add("v_bcnt_u32_b32", [](U32 A, U32 Sum) { return popcount(A) + Sum; });

  Table.add("s_sext_i32_i8", [](U32 A) -> I32 { return SignExtend32<8>(A); });
  Table.add("s_sext_i32_i16", [](U32 A) -> I32 { return I16(A); });
  Table.add("v_cvt_i32_i16", [](I16 A) -> I32 { return A; });
  Table.add("v_cvt_u32_u16", [](U16 A) -> U32 { return A; });
  Table.add("s_pack_ll_b32_b16",
            [](U32 A, U32 B) { return (A & 0xffff) | B << 16; });
  Table.add("s_pack_lh_b32_b16",
            [](U32 A, U32 B) { return (A & 0xffff) | (B & 0xffff0000); });
  Table.add("s_pack_hl_b32_b16",
            [](U32 A, U32 B) { return A >> 16 | B << 16; });
  Table.add("s_pack_hh_b32_b16",
            [](U32 A, U32 B) { return A >> 16 | (B & 0xffff0000); });
  Table.add("s_bitreplicate_b64_b32", [](U32 A) {
    U64 Doubled = 0;
    for (unsigned Bit = 0; Bit < 32; ++Bit)
      Doubled |= U64(A >> Bit & 1) * 3 << 2 * Bit;
    return Doubled;
  });
}

} // namespace wavelower::sim
