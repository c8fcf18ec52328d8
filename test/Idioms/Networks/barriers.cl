// A barrier goes only if no wave depends on another across it.
//
// DEFINE: %{compile} = %wavecl -O2 -cl-uniform-work-group-size -S %s -o -
// RUN: %{compile} -mcpu=gfx90a | %{without-spare-copies} | FileCheck %s --implicit-check-not=s_barrier
// RUN: %{compile} -mcpu=gfx1100 | %{without-spare-copies} \
// RUN:   | FileCheck %s --check-prefixes=CHECK,WAVE32 --implicit-check-not=s_barrier

#define KERNEL kernel __attribute__((reqd_work_group_size(256, 1, 1))) void
#define SWAP(other)                                                            \
  uint me = get_local_id(0);                                                   \
  s[me] = p[me];                                                               \
  barrier(CLK_LOCAL_MEM_FENCE);                                                \
  int value = s[other];

// CHECK-LABEL: {{^}}within_a_row:
// CHECK: ds_{{write|store}}_b32
// CHECK: wave barrier
// CHECK: ds_{{read|load}}_b32
KERNEL within_a_row(global int *restrict p, local int *s, local int *out) {
  SWAP(me ^ 15)
  out[me] = value;
}

// CHECK-LABEL: {{^}}within_64:
// WAVE32: s_barrier
KERNEL within_64(global int *restrict p, local int *s, local int *out) {
  SWAP(me ^ 32)
  out[me] = value;
}

// CHECK-LABEL: {{^}}next_neighbour:
// CHECK: s_barrier
KERNEL next_neighbour(global int *restrict p, local int *s, local int *out) {
  SWAP((me + 1) % 256)
  out[me] = value;
}

// CHECK-LABEL: {{^}}also_guards_another_array:
// CHECK: s_barrier
KERNEL also_guards_another_array(global int *p, local int *s, local int *out) {
  out[255 - get_local_id(0)] = 1;
  SWAP(me ^ 15)
  out[me] += value;
}

// Its flags do not promise this, but programs rely on it.
// CHECK-LABEL: {{^}}also_guards_global_memory:
// CHECK: s_barrier
KERNEL also_guards_global_memory(global int *p, local int *s) {
  SWAP(me ^ 15)
  p[255 - me] = value;
}
