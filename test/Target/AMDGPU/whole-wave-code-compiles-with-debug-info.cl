// The back end crashes on a debug value where whole-wave mode begins, so such a
// function keeps its lines but not its variables' locations. Others keep both.

// RUN: %wavecl -g -O3 -mcpu=gfx90a -c %s -o %t.o
// RUN: %wavecl -g -O3 -mcpu=gfx1100 -c %s -o %t.o
// RUN: %wavecl -g -O3 -mcpu=gfx90a -S -emit-llvm %s -o - | FileCheck %s

// CHECK-LABEL: define {{.*}} @divergent(
// CHECK-NOT: #dbg_
// CHECK: atomicrmw {{.*}} !dbg
kernel void divergent(global int *in, global int *cells, int count) {
  int i = get_global_id(0);
  if (i >= count)
    return;
  int value = in[i];
  int twice = value * 2;
  atomic_max(cells, value);
  atomic_add(cells + 1, twice);
}

// CHECK-LABEL: define {{.*}} @converged(
// CHECK: #dbg_value
kernel void converged(global int *in, global int *cells) {
  int value = in[get_global_id(0)];
  atomic_max(cells, value);
}
