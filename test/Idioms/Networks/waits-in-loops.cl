// The back end may drop the wait for a store of a loop's previous round, so we spell it out.
// RUN: %wavecl -mcpu=gfx90a -O2 -S %s -o - | FileCheck %s

// CHECK-LABEL: {{^}}rounds:
// CHECK: Loop Header
// CHECK-NOT: s_barrier
// CHECK: s_waitcnt {{.*}}lgkmcnt(0)
// CHECK-NOT: ds_
// CHECK: s_barrier
kernel void rounds(global int *p, local int *s, int count) {
  uint me = get_local_id(0);
  s[me] = p[me];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int round = 0; round < count; ++round) {
    barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
    s[(round + 1) * 256 + me] = s[round * 256 + 255 - me] + 1;
  }
}
