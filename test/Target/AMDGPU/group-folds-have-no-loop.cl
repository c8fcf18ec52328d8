// With a known, whole number of waves, combining their totals needs no loop.

// RUN: %emit_isa -mcpu=gfx90a -cl-uniform-work-group-size %s | %summarize \
// RUN:   | FileCheck %s
// RUN: %emit_isa -mcpu=gfx1100 -cl-uniform-work-group-size %s | %summarize \
// RUN:   | FileCheck %s

// CHECK: folds: {{.*}} loops=0;
__attribute__((reqd_work_group_size(1024, 1, 1))) kernel void
folds(global double *p) {
  double x = p[get_local_id(0)];
  p[get_local_id(0)] = work_group_reduce_add(x) +
                       work_group_scan_exclusive_max(x) + work_group_all(x > 0);
}
