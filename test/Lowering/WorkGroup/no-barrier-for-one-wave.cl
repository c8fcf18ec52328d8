// A group that fits one wave, in any shape, needs neither a barrier nor local
// memory. What fits depends on the wave size.

// RUN: %emit_isa -mcpu=gfx90a %s | %summarize \
// RUN:   | FileCheck %s --check-prefixes=CHECK,WAVE64
// RUN: %emit_isa -mcpu=gfx1100 %s | %summarize \
// RUN:   | FileCheck %s --check-prefixes=CHECK,WAVE32

#include "Inputs/kernel.h"

#define ALL_KINDS                                                              \
  x = work_group_broadcast(x, 1) + work_group_scan_inclusive_add(x) +          \
      work_group_any(x)

// CHECK: cube: barriers=0; {{.*}} lds=0;
SIZE(4, 4, 2) KERNEL(cube, ALL_KINDS)
// CHECK: bounded: barriers=0; {{.*}} lds=0;
__attribute__((amdgpu_flat_work_group_size(1, 32))) KERNEL(bounded, ALL_KINDS)
// WAVE64: square: barriers=0; {{.*}} lds=0;
// WAVE32: square: barriers=1;
SIZE(8, 8, 1) KERNEL(square, ALL_KINDS)
// CHECK: one_more: barriers=1;
SIZE(65, 1, 1) KERNEL(one_more, ALL_KINDS)
