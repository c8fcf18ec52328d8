// A lane that scans eight cells loads four at a time, or all lanes would meet in four banks.
// An array of ours is aligned for that, and an argument is tested.
//
// RUN: %wavecl -mcpu=gfx1100 -O2 -cl-uniform-work-group-size -S %s -o - \
// RUN:   | %{without-spare-copies} | FileCheck %s

#define KERNEL kernel __attribute__((reqd_work_group_size(256, 1, 1))) void
#define SCAN                                                                   \
  uint me = get_local_id(0);                                                   \
  s[me] = p[me];                                                               \
  for (uint d = 1; d < 256; d *= 2) {                                          \
    barrier(CLK_LOCAL_MEM_FENCE);                                              \
    int below = me >= d ? s[me - d] : 0;                                       \
    barrier(CLK_LOCAL_MEM_FENCE);                                              \
    s[me] += below;                                                            \
  }                                                                            \
  p[me] = s[me];

// CHECK-LABEL: {{^}}array:
// CHECK-NOT: s_cbranch_scc
// CHECK-COUNT-2: ds_load_b128
// CHECK-COUNT-2: ds_store_b128
KERNEL array(global int *p) {
  local int s[256];
  SCAN
}

// CHECK-LABEL: {{^}}argument:
// CHECK: s_and_b32 {{.*}}, 15
// CHECK-COUNT-2: ds_load_b128
KERNEL argument(global int *p, local int *s) { SCAN }
