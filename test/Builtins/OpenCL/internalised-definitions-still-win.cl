// A user's builtin that uses local memory is internalised by the early stage.
// The late stage must not then take it for a library's.

// RUN: %emit_ir -mcpu=gfx90a -O0 %s | FileCheck %s
// RUN: %emit_ir -mcpu=gfx90a %s | FileCheck %s

// CHECK: 4242
__attribute__((overloadable, noinline)) int work_group_reduce_max(int x) {
  return work_group_reduce_min(x) ^ 4242;
}

kernel void caller(global int *p) {
  *p = work_group_reduce_max(p[get_global_id(0)]);
}
