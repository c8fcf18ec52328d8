// A successful exchange may hand the expected value's memory to another
// work-item, so even a store of the same value would race.

// RUN: %emit_ir -mcpu=gfx90a %s | FileCheck %s

// CHECK: cmpxchg
// CHECK-NOT: store
// CHECK: br i1
// CHECK: store
bool exchange(global atomic_float *p, global float *expected) {
  return atomic_compare_exchange_strong(p, expected, 1.0f);
}
