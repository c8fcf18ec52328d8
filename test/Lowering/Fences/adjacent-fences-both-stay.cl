// LLVM would take the first fence for a copy of the barrier's, and drop it.
// RUN: %wavecl -mcpu=gfx1100 -O2 -S %s -o - | FileCheck %s

// CHECK-LABEL: {{^}}k:
// CHECK: global_store_b32
// CHECK: s_waitcnt_vscnt null, 0x0
// CHECK: s_barrier
kernel void k(global int *p, local int *s) {
  s[get_local_id(0)] = p[get_local_id(0)] = 1;
  write_mem_fence(CLK_GLOBAL_MEM_FENCE);
  barrier(CLK_LOCAL_MEM_FENCE);
  p[256 + get_local_id(0)] = s[255 - get_local_id(0)];
}
