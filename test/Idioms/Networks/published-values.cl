// A value that the first work-item stores for all need not go through local memory.
//
// RUN: %wavecl -mcpu=gfx90a -O2 -cl-uniform-work-group-size -ffp-contract=fast -S %s -o - \
// RUN:   | %{without-spare-copies} | FileCheck %s --implicit-check-not=ds_ --implicit-check-not=s_barrier

#define KERNEL(size) kernel __attribute__((reqd_work_group_size(size, 1, 1))) void
#define PUBLISH(T, value)                                                      \
  local T shared;                                                              \
  if (get_local_id(0) == 0)                                                    \
    shared = value;                                                            \
  barrier(CLK_LOCAL_MEM_FENCE);                                                \
  p[get_local_id(0)] += shared;

// CHECK-LABEL: {{^}}same_for_all:
// CHECK: s_load_dword
kernel void same_for_all(global int *p, constant int *starts) {
  PUBLISH(int, starts[get_group_id(0)])
}

// CHECK-LABEL: {{^}}one_wave:
// CHECK: v_read{{(first)?}}lane_b32
KERNEL(64) one_wave(global int *p) { PUBLISH(int, atomic_inc(p + 64)) }

// Another group may change it between two waves' loads.
// CHECK-LABEL: {{^}}may_change:
// CHECK: ds_write_b32
// CHECK: s_barrier
// CHECK: ds_read_b32
KERNEL(256) may_change(global int *p) { PUBLISH(int, p[256]) }

// The store keeps the product from fusing with the sum.
// CHECK-LABEL: {{^}}product:
// CHECK: ds_write_b32
// CHECK: ds_read_b32
KERNEL(64) product(global float *p, float a) { PUBLISH(float, a * a) }
