// What nothing defines is named as in the source, with a way to get it.
// RUN: rm -f %t
// RUN: not wavelower-cc -mcpu=gfx90a -nogpulib %s -o %t 2>&1 | FileCheck %s
// RUN: not test -e %t

// CHECK: error: {{.*}}missing-builtins.cl: nothing defines 'enqueue_kernel'; {{.*}} need ROCm's device libraries: add --rocm-device-lib-path=DIR
// CHECK: nothing defines 'mine'{{$}}
// CHECK: nothing defines 'printf'; {{.*}}ROCm
// CHECK: nothing defines 'read_imagef'; {{.*}}ROCm
// CHECK: nothing defines 'sampler_t'; {{.*}}ROCm
// CHECK: nothing defines 'tan'{{$}}

// ROCm's libraries do provide them.
// RUN: %if rocm %{ wavelower-cc -mcpu=gfx90a --rocm-device-lib-path=%rocm_libs -Dmine= %s -o %t %}

#ifndef mine
float mine(float);
#endif

kernel void print(global float *out) { printf("%f\n", mine(tan(*out))); }

kernel void sample(global float4 *out, read_only image2d_t image) {
  const sampler_t nearest = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
  *out = read_imagef(image, nearest, (int2)(0, 0));
}

kernel void spawn(global int *out) {
  enqueue_kernel(get_default_queue(), 0, ndrange_1D(4), ^{ *out = 1; });
}
