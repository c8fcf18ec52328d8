// A reduction needs a word for each wave that the kernel can have, and a kernel
// does not pay for a larger one in the same file.

// RUN: %emit_isa -mcpu=gfx90a %s | %summarize | FileCheck %s

#include "Inputs/kernel.h"

// CHECK: two_waves: {{.*}} lds=8;
SIZE(128, 1, 1) KERNEL(two_waves, x = work_group_reduce_add(x))
// CHECK: at_most_four: {{.*}} lds=16;
KERNEL(at_most_four, x = work_group_reduce_add(x))
// CHECK: sixteen_waves: {{.*}} lds=64;
SIZE(32, 32, 1) KERNEL(sixteen_waves, x = work_group_reduce_add(x))
