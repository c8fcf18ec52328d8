// RUN: %wavecl -mcpu=gfx90a -Xclang -cl-ext=+all -Dcl_khr_subgroup_shuffle_relative -O2 -S %s -o - | FileCheck %s

// CHECK-LABEL: {{^}}by_one:
// CHECK-NOT: ds_bpermute
// CHECK: wave_shr:1
kernel void by_one(global int *p) {
  p[get_local_id(0)] = sub_group_shuffle_up(p[get_local_id(0)], 1);
}

// CHECK-LABEL: {{^}}within_a_row:
// CHECK-NOT: ds_bpermute
// CHECK: row_shl:5
__attribute__((reqd_work_group_size(16, 1, 1))) kernel void within_a_row(global int *p) {
  p[get_local_id(0)] = sub_group_shuffle_down(p[get_local_id(0)], 5);
}
