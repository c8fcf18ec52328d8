// After one barrier the first wave does the work of all, in registers.
//
// RUN: %wavecl -mcpu=gfx90a -O2 -cl-uniform-work-group-size -S %s -o - \
// RUN:   | %{without-spare-copies} | FileCheck %s --implicit-check-not=s_barrier

#define KERNEL kernel __attribute__((reqd_work_group_size(256, 1, 1))) void
#define TREE(step)                                                             \
  barrier(CLK_LOCAL_MEM_FENCE);                                                \
  for (uint d = 128; d > 0; d /= 2) {                                          \
    if (me < d)                                                                \
      step;                                                                    \
    barrier(CLK_LOCAL_MEM_FENCE);                                              \
  }

// Integers may be added in any order, so the wave's own reduction does it.
// CHECK-LABEL: {{^}}integers:
// CHECK: s_barrier
// CHECK-COUNT-6: v_add_u32_dpp
// CHECK: s_endpgm
KERNEL integers(global int *p) {
  local int s[256];
  uint me = get_local_id(0);
  s[me] = p[me];
  TREE(s[me] += s[me + d])
  if (me == 0)
    *p = s[0];
}

// Floats keep the tree's order: the widest distance first.
// CHECK-LABEL: {{^}}floats:
// CHECK: s_barrier
// CHECK: v_add_f32_dpp {{.*}} row_{{shl|ror}}:8
// CHECK: v_add_f32_dpp {{.*}} row_{{shl:4|ror:12}}
// CHECK: v_add_f32_dpp {{.*}} quad_perm:[2,
// CHECK: quad_perm:[1,
// CHECK: s_endpgm
KERNEL floats(global float *p) {
  local float s[256];
  uint me = get_local_id(0);
  s[me] = p[me];
  TREE(s[me] += s[me + d])
  if (me == 0)
    *p = s[0];
}

// The other waves need a second barrier before they read the results.
// CHECK-LABEL: {{^}}scan:
// CHECK: s_barrier
// CHECK: v_add_u32_dpp
// CHECK: ds_write
// CHECK: s_barrier
// CHECK: ds_read_b32
KERNEL scan(global int *p) {
  local int s[256];
  uint me = get_local_id(0);
  s[me] = p[me];
  for (uint d = 1; d < 256; d *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    int below = me >= d ? s[me - d] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    s[me] += below;
  }
  p[me] = s[me];
}
// CHECK: s_endpgm
