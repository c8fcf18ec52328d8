// LLVM 22 mangles generic pointers unlike the LLVM 19 of ROCm 6.4.
// REQUIRES: rocm, llvm-21-or-later
// DEFINE: %{cc} = wavelower-cc -mcpu=gfx90a --rocm-device-lib-path=%rocm_libs %s -o %t
// RUN: not %{cc} -DMINE 2>&1 | FileCheck %s
// CHECK: nothing defines 'mine'{{$}}
// CHECK: nothing defines 'sincos'; {{.*}}mangles generic pointers differently
// CHECK: nothing defines 'vload4'; {{.*}}mangles generic pointers differently
// RUN: %{cc} -cl-std=CL1.2

__attribute__((overloadable)) void mine(global float *);

kernel void k(global float *data) {
  float cosine;
  data[0] = sincos(vload4(0, data).y, &cosine) + cosine;
#ifdef MINE
  mine(data);
#endif
}
