// A collective of a value that the whole group shares is arithmetic. A value
// that is only the same within each wave is not such a value.

// RUN: %emit_isa -mcpu=gfx90a %s | %summarize | FileCheck %s

#include "Inputs/kernel.h"

// CHECK: argument: barriers=0; {{.*}} lds=0;
KERNEL(argument, x = work_group_scan_exclusive_add(n))
// CHECK: group_id: barriers=0; {{.*}} lds=0;
KERNEL(group_id, x = work_group_broadcast(get_group_id(0) * n, 3))
// CHECK: earlier_result: barriers=1;
KERNEL(earlier_result, x = work_group_reduce_max(work_group_reduce_add(x)))
// CHECK: per_wave: barriers=1;
KERNEL(per_wave, x = work_group_reduce_add(sub_group_broadcast(x, 0)))
// CHECK: wave_index: barriers=1;
KERNEL(wave_index, x = work_group_reduce_add(get_sub_group_id()))
// CHECK: earlier_scan: barriers=1;
KERNEL(earlier_scan,
       x = work_group_reduce_max(work_group_scan_inclusive_add(n)))
