// Where every lane is known to be there, a clustered reduction is a bare ladder.

// RUN: %emit_ir -mcpu=gfx1100 -cl-uniform-work-group-size %s \
// RUN:   | FileCheck %s --check-prefixes=CHECK,FULL
// RUN: %emit_ir -mcpu=gfx1100 %s | FileCheck %s --check-prefixes=CHECK,SHORT

// CHECK-LABEL: define {{.*}} @k(
// FULL-NOT: set.inactive
// SHORT: set.inactive
// CHECK: ret void
__attribute__((reqd_work_group_size(64, 1, 1))) kernel void k(global int *p) {
  p[get_global_id(0)] = sub_group_clustered_reduce_add(p[get_global_id(0)], 4);
}
