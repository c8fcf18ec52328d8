// DPP moves the second source of a reversed integer subtraction, and before
// gfx11 that of a reversed shift. LLVM 19 and 22 assume the first.
//
// Lanes 0 and 1 swap. The first source is 1 and 2 in them, the second 64 and 256.

// REQUIRES: simulator
// DEFINE: %{run} = wavelower-sim %t --kernel=k --global=2 --local=2 --arg=zero:i32:16 --print=0
// RUN: %simcl -O2 -mcpu=gfx90a %s -o %t && %{run} | FileCheck %s --check-prefixes=ALL,OLD,GFX9
// RUN: %simcl -O2 -mcpu=gfx1030 %s -o %t && %{run} | FileCheck %s --check-prefixes=ALL,OLD
// RUN: %simcl -O2 -mcpu=gfx1100 %s -o %t && %{run} | FileCheck %s --check-prefixes=ALL,NEW
// RUN: %simcl -O2 -mcpu=gfx1200 %s -o %t && %{run} | FileCheck %s --check-prefixes=ALL,NEW

#define RUN_ON(TYPE, TEXT)                                                     \
  {                                                                            \
    TYPE result, first = LID ? 2 : 1, second = LID ? 256 : 64;                 \
    __asm volatile("s_mov_b32 vcc_lo, 0\n" TEXT " quad_perm:[1,0,3,2]"         \
                   : "=&v"(result) : "v"(first), "v"(second) : "vcc");         \
    out[LID] = result;                                                         \
    out += 2;                                                                  \
  }

kernel void k(global int *out) {
  // 256 - 1 and 64 - 2, without and with a borrow.
  // ALL: arg 0: 255 62 255 62
#ifdef __GFX9__
  RUN_ON(int, "v_subrev_u32 %0, %1, %2");
  RUN_ON(int, "v_subbrev_co_u32 %0, vcc, %1, %2, vcc");
#else
  RUN_ON(int, "v_subrev_nc_u32 %0, %1, %2");
  RUN_ON(int, "v_subrev_co_ci_u32 %0, vcc_lo, %1, %2, vcc_lo");
#endif
  // A float's is as usual: 64 - 2 and 256 - 1.
  // ALL-SAME: 62 255
  RUN_ON(float, "v_subrev_f32 %0, %1, %2");
  // OLD-SAME: 512 256 128 16 128 16
  // NEW-SAME: 256 512 16 128 16 128
  RUN_ON(int, "v_lshlrev_b32 %0, %1, %2");
  RUN_ON(int, "v_lshrrev_b32 %0, %1, %2");
  RUN_ON(int, "v_ashrrev_i32 %0, %1, %2");
#ifdef __GFX9__
  // GFX9-SAME: 255 62 512 256
  RUN_ON(int, "v_subrev_u16 %0, %1, %2");
  RUN_ON(int, "v_lshlrev_b16 %0, %1, %2");
#endif
}
