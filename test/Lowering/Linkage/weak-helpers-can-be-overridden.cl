// Internalising a weak function would silently defeat another object's override.

// RUN: %emit_ir -mcpu=gfx90a %s | FileCheck %s

// CHECK: define weak {{.*}} @total(
__attribute__((weak)) int total(int x) { return work_group_reduce_add(x); }

kernel void k(global int *p) { p[get_local_id(0)] = total(get_local_id(0)); }
