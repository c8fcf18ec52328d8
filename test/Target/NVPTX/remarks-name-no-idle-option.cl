// The memory option has no effect here, so no remark recommends it.

// RUN: %emit_ptx -march=sm_90 -Rpass=wave-lower -Rpass-missed=wave-lower \
// RUN:   -include %root/include/wavelower/opencl-extensions.h %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=memory=device

// CHECK: atomic_fetch_add lowered to one atomic instruction
kernel void k(global atomic_float *sum, float x) { atomic_fetch_add(sum, x); }
