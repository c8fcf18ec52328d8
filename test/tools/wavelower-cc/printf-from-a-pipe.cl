// A file with printf is compiled twice, also if it can be read only once.
// REQUIRES: rocm
// DEFINE: %{cc} = wavelower-cc -mcpu=gfx90a --rocm-device-lib-path=%rocm_libs -o %t -x cl
// RUN: cat %s | %{cc} - && llvm-nm %t | FileCheck %s
// RUN: cat %s | %{cc} /dev/stdin && llvm-nm %t | FileCheck %s
// CHECK: greet.kd

kernel void greet(float x) { printf("%f\n", x); }
