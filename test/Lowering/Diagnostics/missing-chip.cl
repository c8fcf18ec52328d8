// A wave's size and instructions depend on the chip, so guessing one would be a
// silent miscompile. What needs no wave compiles without a chip.

// RUN: not %emit_ir -DWAVE %s 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: not %emit_ir -DWAVE -mcpu=gfx803 %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=OLD
// RUN: %emit_ir %s | FileCheck %s --check-prefix=LOWERED

// NONE: error: {{.*}}cannot lower sub_group_reduce_add: {{.*}}pass -mcpu
// OLD: error: {{.*}}cannot lower sub_group_reduce_add: {{.*}}gfx9 or later
// LOWERED: atomicrmw add

kernel void sum(global int *p) {
  int old = atomic_inc(&p[get_global_id(0)]);
#ifdef WAVE
  *p = sub_group_reduce_add(old);
#endif
}
