// What a lane reads when its source is out of range or switched off is where
// wave-level code goes wrong. Each row lists, from lane 0, the lane that was
// read; -1 means that nothing was written and -100 that zero was. Lane 2 is off.

// REQUIRES: simulator
// DEFINE: %{run} = wavelower-sim %t --kernel=k --global=64 --local=64 --arg=zero:i8:64 --print=0
// DEFINE: %{rows} = for row in $(seq 0 17); do %{run} --arg=i32:$row; done
// RUN: %simcl -O2 -mcpu=gfx90a %s -o %t
// RUN: %{rows} | FileCheck %s --check-prefixes=ALL,GFX9,WHOLE
// RUN: %simcl -O2 -mcpu=gfx1100 -mwavefrontsize64 %s -o %t
// RUN: %{rows} | FileCheck %s --check-prefixes=ALL,RDNA,HALVES
// RUN: %simcl -O2 -mcpu=gfx1200 -mwavefrontsize64 %s -o %t
// RUN: %{rows} | FileCheck %s --check-prefixes=ALL,RDNA,WHOLE

#define ROW(N, TEXT)                                                           \
  case N:                                                                      \
    __asm volatile(TEXT : "+v"(result) : "v"(source), "v"(address)               \
                   : "s20", "s21");                                            \
    break

kernel void k(global char *out, int row) {
  int source = 100 + LID, result = 99, address = 4 * (63 - LID);
  __asm volatile("" : "+v"(source), "+v"(address), "+v"(result));
  if (LID != 2)
    switch (row) {
      // ALL: arg 0: -1 0 -1 -1 3 4 {{.*}} 13 14 -1 16 17 {{.*}} 61 62{{$}}
      ROW(0, "v_mov_b32 %0, %1 row_shr:1");
      // ALL-NEXT: arg 0: -100 0 -1 -100 3 4 {{.*}} 13 14 -100 16 17
      ROW(1, "v_mov_b32 %0, %1 row_shr:1 bound_ctrl:1");
      // ALL-NEXT: arg 0: 3 4 -1 6 {{.*}} 14 15 -1 -1 -1 19 20
      ROW(2, "v_mov_b32 %0, %1 row_shl:3");
      // ALL-NEXT: arg 0: 15 0 -1 -1 3 {{.*}} 14 31 16 17
      ROW(3, "v_mov_b32 %0, %1 row_ror:1");
      // ALL-NEXT: arg 0: 3 -1 -1 0 7 6 5 4 11 10
      ROW(4, "v_mov_b32 %0, %1 quad_perm:[3,2,1,0]");
      // ALL-NEXT: arg 0: 7 6 -1 4 3 -1 1 0 15 14
      ROW(5, "v_mov_b32 %0, %1 row_half_mirror");
      // A mask wins over bound_ctrl.
      // ALL-NEXT: arg 0:{{( -1){20} 27}} 26 25 24{{( -1){40}$}}
      ROW(6, "v_mov_b32 %0, %1 row_mirror row_mask:2 bank_mask:2 bound_ctrl:1");
      // Only the first source moves: this is (100 + L - 1) - (100 + L).
      // ALL-NEXT: arg 0: -1 -101 -1 -1 -101 -101
      ROW(7, "v_sub_u32 %0, %1, %1 row_shr:1");
      // ALL-NEXT: arg 0: 1 0 -1 -100 5 4 7 6 {{.*}} 63 62{{$}}
      ROW(8, "ds_swizzle_b32 %0, %1 offset:swizzle(SWAP,1)\n s_waitcnt lgkmcnt(0)");
      // WHOLE-NEXT: arg 0: 63 62 -1 60 {{.*}} 32 31 {{.*}} 3 -100 1 0{{$}}
      // HALVES-NEXT: arg 0: 31 30 -1 28 {{.*}} 3 -100 1 0 63 62 {{.*}} 33 32{{$}}
      ROW(9, "ds_bpermute_b32 %0, %2, %1\n s_waitcnt lgkmcnt(0)");
      // WHOLE-NEXT: arg 0: 63 62 -1 60 {{.*}} 3 -100 1 0{{$}}
      // HALVES-NEXT: arg 0: 31 30 -1 28 {{.*}} 3 -100 1 0 63 62
      ROW(10, "ds_permute_b32 %0, %2, %1\n s_waitcnt lgkmcnt(0)");
      // These two reach a lane that is off.
      // ALL-NEXT: arg 0: -1 -1 {{[^ ]+}} 2 -1
      ROW(11, "v_readlane_b32 s20, %1, 2\n v_writelane_b32 %0, s20, 2\n"
              "v_readlane_b32 s21, %0, 2\n v_writelane_b32 %0, s21, 3");
#ifdef __GFX9__
      // GFX9-NEXT: arg 0:{{( -1){16}( 15){16}( -1){16}( 47){16}$}}
      ROW(12, "v_mov_b32 %0, %1 row_bcast:15 row_mask:0xa");
      // GFX9-NEXT: arg 0:{{( -1){32}( 31){32}$}}
      ROW(13, "v_mov_b32 %0, %1 row_bcast:31 row_mask:0xc");
      // GFX9-NEXT: arg 0: -1 0 -1 -1 3 {{.*}} 14 15 16 {{.*}} 30 31 32
      ROW(14, "v_mov_b32 %0, %1 wave_shr:1");
      // GFX9-NEXT: arg 0: 1 -1 -1 4 {{.*}} 63 0{{$}}
      ROW(15, "v_mov_b32 %0, %1 wave_rol:1");
      // GFX9-NEXT: arg 0: 5 5 -1{{( 5){13}( 21){16}( 37){16}( 53){16}$}}
      ROW(16, "v_mov_b32 %0, %1 row_newbcast:5");
#else
      // RDNA-NEXT: arg 0: 2 2 -1{{( 2){13}( 18){16}( 34){16}( 50){16}$}}
      ROW(12, "v_mov_b32 %0, %1 row_share:2 fi:1");
      // RDNA-NEXT: arg 0: 4 5 -1 7 0 1 -1 3 12
      ROW(13, "v_mov_b32 %0, %1 row_xmask:4");
      // RDNA-NEXT: arg 0: 1 -100 -1 4 5 6 7 0 9 10
      ROW(14, "v_mov_b32 %0, %1 dpp8:[1,2,3,4,5,6,7,0]");
      // Lanes 0 to 7 of a row read lane 2 of the other row, the rest lane 0.
      // RDNA-NEXT: arg 0: 18 18 -1{{( 18){5}( 16){8}( -1){8}( 0){8}( 50){8} 48}}
      ROW(15, "v_permlanex16_b32 %0, %1, 0x22222222, 0");
      // RDNA-NEXT: arg 0: -100 -100 -1{{( -100){5}( 0){8}( 18){8} 16}}
      ROW(16, "v_permlane16_b32 %0, %1, 0x22222222, 0 op_sel:[0,1]");
      // RDNA-NEXT: arg 0: 32 33 -1 35 {{.*}} 63 0 1 2 3
      ROW(17, "v_permlane64_b32 %0, %1");
#endif
    }
  out[LID] = result - 100;
}
