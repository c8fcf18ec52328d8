// Collectives share a barrier if their operands are ready at the first. A store
// or an atomic between them may be what the second one reads or waits for.

// RUN: %emit_isa -mcpu=gfx90a %s | %summarize | FileCheck %s

#include "Inputs/kernel.h"

// CHECK: independent: barriers=1;
KERNEL(independent, x = work_group_reduce_min(x) + work_group_reduce_max(-x) +
                        work_group_broadcast(x, n))
// CHECK: load_between: barriers=1;
KERNEL(load_between, n = work_group_reduce_min(x);
       x = n + work_group_reduce_max(p[x]))
// CHECK: store_then_load: barriers=2;
KERNEL(store_then_load, p[x + n] = work_group_reduce_min(x);
       x = work_group_reduce_max(p[x]))
// CHECK: atomic_between: barriers=2;
KERNEL(atomic_between, atomic_add(p, work_group_reduce_min(x));
       x = work_group_reduce_max(x))
