// Encodings and modifiers that random expressions seldom draw from the compiler.

// REQUIRES: simulator
// DEFINE: %{run} = wavelower-sim %t --kernel=k --global=1 --local=1 --arg=zero:x32:9 --print=0
// RUN: %simcl -O2 -mcpu=gfx90a %s -o %t
// RUN: %{run} | FileCheck %s --check-prefixes=ALL,GFX9
// RUN: %simcl -O2 -mcpu=gfx1030 %s -o %t
// RUN: %{run} | FileCheck %s --check-prefixes=ALL,GFX10

#define TRY(TEXT, A, B)                                                        \
  result = 0xaaaaaaaa;                                                         \
  __asm volatile(TEXT : "+v"(result) : "v"(A), "v"(B));                        \
  *out++ = result

kernel void k(global uint *out) {
  uint result;
  // ALL: arg 0: aaaa05aa
  TRY("v_or_b32_sdwa %0, %1, %2 dst_sel:BYTE_1 dst_unused:UNUSED_PRESERVE "
      "src0_sel:BYTE_3 src1_sel:WORD_0", 0x01020304, 0x70004);
  // ALL-SAME: ffff8000
  TRY("v_mov_b32_sdwa %0, sext(%1) dst_sel:BYTE_1 dst_unused:UNUSED_SEXT src0_sel:BYTE_0", 0x80, 0);
  // 1 + 2 in the low half. Only gfx9 clears the high one.
  // GFX9-SAME: 00004200
  // GFX10-SAME: aaaa4200
  TRY("v_add_f16 %0, %1, %2", 0x3c00, 0x4000);
  // 2 * 2 + 1, from a high half and into one.
  // ALL-SAME: 4500aaaa
  TRY("v_fma_f16 %0, %1, %1, %2 op_sel:[1,1,0,1]", 0x40000000, 0x3c00);
  // (2 + 4, 1 - 8)
  // ALL-SAME: c7004600
  TRY("v_pk_add_f16 %0, %1, %2 op_sel:[1,0] op_sel_hi:[0,1] neg_hi:[0,1]", 0x40003c00, 0x48004400);
  // -2 * 3 + 3
  // ALL-SAME: c0400000
  TRY("v_fma_mix_f32 %0, -%1, %2, %2 op_sel:[1,0,0] op_sel_hi:[1,0,0]", 0x40000000, 3.0f);
  // 2 * 4 + 1 * 8 + 1
  // ALL-SAME: 41880000
  TRY("v_dot2_f32_f16 %0, %1, %2, 1.0 op_sel:[1,0,0] op_sel_hi:[0,1,1]", 0x40003c00, 0x48004400);
  // ALL-SAME: 00003c00
  TRY("v_cvt_pkrtz_f16_f32 %0, %1, %2 clamp", 7.0f, -7.0f);
  // ALL-SAME: 41400000
  TRY("v_add_f32 %0, %1, %2 mul:4", 1.0f, 2.0f);
}
