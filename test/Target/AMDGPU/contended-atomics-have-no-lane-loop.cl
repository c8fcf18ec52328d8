// When a wave's lanes update one integer with different operands, the back end
// would combine them in a loop over the lanes.

// RUN: %emit_isa -mcpu=gfx90a %s | %summarize | FileCheck %s
// RUN: %emit_isa -mcpu=gfx1100 %s | %summarize | FileCheck %s

// CHECK: by_all: {{.*}} loops=0;
kernel void by_all(global int *p, global int *total) {
  p[get_global_id(0)] = atomic_add(total, p[get_global_id(0)]);
}

// CHECK: by_some: {{.*}} loops=0;
kernel void by_some(global int *p, global int *largest) {
  int x = p[get_global_id(0)];
  if (x & 1)
    atomic_max(largest, x);
}
