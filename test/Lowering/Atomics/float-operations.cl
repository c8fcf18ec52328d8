// Each float atomic is one atomicrmw of its own type. Subtraction adds the
// negation, because only addition is native anywhere.

// RUN: %emit_ir -mcpu=gfx90a -O0 %s | FileCheck %s

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

void operations(global atomic_float *f, local atomic_double *d,
                atomic_half *h) {
  // CHECK: atomicrmw fadd {{.*}}, float 2.0
  atomic_fetch_add(f, 2.0f);
  // CHECK: atomicrmw fadd {{.*}}, float -2.0
  atomic_fetch_sub(f, 2.0f);
  // CHECK: atomicrmw fmin {{.*}}, double 2.0
  atomic_fetch_min(d, 2.0);
  // CHECK: atomicrmw fmax {{.*}}, half
  atomic_fetch_max(h, (half)2);
}
