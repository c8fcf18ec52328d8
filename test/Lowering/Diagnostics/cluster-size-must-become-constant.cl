// Inlining may make a cluster size constant, so only one that is still unknown
// at the end is an error.

// RUN: %emit_ir -mcpu=gfx90a -DSIZE=4 %s | not grep sub_group_clustered
// RUN: not %emit_ir -mcpu=gfx90a -DSIZE=size %s 2>&1 | FileCheck %s

// CHECK: error: {{.*}}sub_group_clustered_reduce_add: the cluster size must be
static int sum(int x, uint n) { return sub_group_clustered_reduce_add(x, n); }

kernel void clusters(global int *p, uint size) {
  p[get_global_id(0)] = sum(p[get_global_id(0)], SIZE);
}
