// Local memory cannot cross object files, and an exported function that uses it
// draws a warning. Under LTO, or on request, the function stays exported.

// RUN: %wavecl -mcpu=gfx90a -O0 -Werror %s -o %t.hsaco 2>&1 | count 0
// RUN: %emit_ir -mcpu=gfx90a %s | FileCheck %s --check-prefixes=CHECK,INTERNAL
// RUN: %emit_ir -mcpu=gfx90a -flto %s | FileCheck %s --check-prefixes=CHECK,KEPT
// RUN: %emit_ir -mcpu=gfx90a %with_options -mllvm -wave-lower-keep-exported %s \
// RUN:   | FileCheck %s --check-prefixes=CHECK,KEPT

// CHECK-DAG: define {{(protected|hidden) .*}} @in_wave(
__attribute__((noinline)) int in_wave(int x) { return sub_group_reduce_add(x); }

// INTERNAL-DAG: define internal {{.*}} @in_group(
// KEPT-DAG: define {{(protected|hidden) .*}} @in_group(
__attribute__((noinline)) int in_group(int x) {
  return work_group_reduce_add(x);
}

kernel void caller(global int *p) {
  *p = in_group(in_wave(p[get_local_id(0)]));
}
