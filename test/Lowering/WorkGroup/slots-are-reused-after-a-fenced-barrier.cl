// A slot may be written again once all reads of it are done. Only a barrier
// that fences local memory shows that: a read can outlast a bare one.

// RUN: %emit_isa -mcpu=gfx90a %s | %summarize | FileCheck %s

#include "Inputs/kernel.h"

#define TWICE(BETWEEN)                                                         \
  x += work_group_broadcast(x, 0);                                             \
  BETWEEN;                                                                     \
  x += work_group_broadcast(x, 1)

// CHECK: fenced: {{.*}} lds=4;
KERNEL(fenced, TWICE(barrier(CLK_LOCAL_MEM_FENCE)))
// CHECK: bare: {{.*}} lds=8;
KERNEL(bare, TWICE(barrier(0)))
// CHECK: global_only: {{.*}} lds=8;
KERNEL(global_only, TWICE(barrier(CLK_GLOBAL_MEM_FENCE)))
// CHECK: on_one_path: {{.*}} lds=8;
KERNEL(on_one_path, TWICE(if (n) barrier(CLK_LOCAL_MEM_FENCE)))
