// RUN: not %emit_ptx -march=sm_70 %s 2>&1 | FileCheck %s

// CHECK: error: wave-lower: in 'k': cannot lower sub_group_any: it needs sm_75 or later, not sm_70
kernel void k(global int *p) { *p = sub_group_any(*p); }
