// Two kernels that each fit must not be refused because their sum does not.

// RUN: %emit_isa -mcpu=gfx90a %s | %summarize | FileCheck %s

// CHECK: first: {{.*}} lds=400{{[0-9][0-9]}};
// CHECK: second: {{.*}} lds=400{{[0-9][0-9]}};
#define KERNEL(NAME)                                                           \
  kernel void NAME(global int *p) {                                            \
    volatile local int own[10000];                                             \
    p[get_global_id(0)] = work_group_reduce_max(own[get_local_id(0)]);         \
  }

KERNEL(first)
KERNEL(second)
