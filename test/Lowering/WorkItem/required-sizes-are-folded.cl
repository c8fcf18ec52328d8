// No pass after ours folds a kernel's size attributes. Without a promise of
// uniform groups, though, the last group may be short even so.

// RUN: %emit_ir -mcpu=gfx90a -cl-uniform-work-group-size %s \
// RUN:   | FileCheck %s --check-prefixes=CHECK,UNIFORM
// RUN: %emit_ir -mcpu=gfx90a %s | FileCheck %s --check-prefixes=CHECK,SHORT

__attribute__((reqd_work_group_size(48, 4, 1))) kernel void
sizes(volatile global uint *out) {
  // CHECK: store volatile i32 48,
  *out = get_enqueued_local_size(0);
  // CHECK: store volatile i32 0,
  *out = get_local_id(2);
  // CHECK: store volatile i32 3,
  *out = get_enqueued_num_sub_groups();
  // UNIFORM: store volatile i32 4,
  // SHORT: store volatile i32 %
  *out = get_local_size(1);
  // CHECK-NEXT: ret void
}
