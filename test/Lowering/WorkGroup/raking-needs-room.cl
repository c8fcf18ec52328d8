// Raking takes up to 1 KiB of local memory, so a kernel that is short of it gets
// the direct form. So does one that shares its scratch through a helper.

// RUN: %emit_isa -mcpu=gfx90a %with_options -mllvm -wave-lower-group-fold=raking %s \
// RUN:   | %summarize | FileCheck %s
// RUN: %emit_isa -mcpu=gfx90a %with_options -mllvm -wave-lower-group-fold=raking %s \
// RUN:   -Rpass=wave-lower -Rpass-missed=wave-lower -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK

#include "Inputs/kernel.h"

// REMARK-DAG: lowered to raking by one wave between two barriers
// REMARK-DAG: with more local memory to spare it would be raked

// CHECK-DAG: once: barriers=2;{{.*}} lds=256;
KERNEL(once, x = work_group_reduce_add(x))
// CHECK-DAG: in_loop: barriers=2;{{.*}} lds=1024;
SIZE(1024, 1, 1)
KERNEL(in_loop, _Pragma("nounroll") while (n--) x ^= work_group_scan_inclusive_add((long)x))
// CHECK-DAG: vote: barriers=1;
KERNEL(vote, x = work_group_any(x))

static __attribute__((noinline)) int helper(int x) { return work_group_reduce_min(x); }

// CHECK-DAG: full: {{.*}} lds=654{{[0-9][0-9]}};
KERNEL(full, volatile local int own[16352]; own[x] = n; x = helper(work_group_reduce_add(own[n] + x)))
// CHECK-DAG: beside_full: {{.*}} lds={{16|32}};
KERNEL(beside_full, x = helper(work_group_reduce_add(x)))
// CHECK-DAG: padded: barriers=1;
KERNEL(padded, volatile local int few[1] __attribute__((aligned(4096))),
       many[15300] __attribute__((aligned(4096)));
       few[x] = many[x] = n; x = work_group_reduce_add(few[n] + many[n] + x))
