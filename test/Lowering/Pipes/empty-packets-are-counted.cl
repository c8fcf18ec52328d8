// An empty struct has no bytes in OpenCL C. Its pipe only counts.

// REQUIRES: simulator
// DEFINE: %{run} = wavelower-sim %t --kernel k --global 7 --local 7 \
// DEFINE:   --arg values:u64:0,0,12 --arg zero:i32:2 --print 0 --print 1 | FileCheck %s
// RUN: %wavecl -mcpu=gfx90a -O0 %s -o %t && %{run}
// RUN: %wavecl -mcpu=gfx1100 -O3 %s -o %t && %{run}
// CHECK: arg 0: 0 11 12
// CHECK: arg 1: 7 2

typedef struct {} Token;

kernel void k(write_only pipe Token out, global int *successes) {
  Token token;
  atomic_add(successes, write_pipe(out, &token) == 0);
  barrier(CLK_GLOBAL_MEM_FENCE);
  reserve_id_t id = reserve_write_pipe(out, 2);
  atomic_add(successes + 1, write_pipe(out, id, 1, &token) == 0);
}
