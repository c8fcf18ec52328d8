// The libraries need two. Alternating slots keep it to one even when the result
// feeds the next collective or the call is in a loop.

// RUN: %emit_isa -mcpu=gfx90a %s | %summarize | FileCheck %s
// RUN: %emit_isa -mcpu=gfx1200 %s | %summarize | FileCheck %s

#include "Inputs/kernel.h"

// CHECK: broadcast: barriers=1;
KERNEL(broadcast, x = work_group_broadcast(x, n, 1, 2))
// CHECK: reduce: barriers=1;
KERNEL(reduce, x = work_group_reduce_mul((double)x))
// CHECK: scan: barriers=1;
SIZE(1024, 1, 1) KERNEL(scan, x = work_group_scan_exclusive_min((long)x))
// CHECK: vote: barriers=1;
KERNEL(vote, x = work_group_all(x))
// CHECK: dependent: barriers=2;
KERNEL(dependent, x = work_group_reduce_add(x - work_group_reduce_min(x)))
// CHECK: in_loop: barriers=1;
KERNEL(in_loop, _Pragma("nounroll") while (n--) x ^= work_group_reduce_add(x))
