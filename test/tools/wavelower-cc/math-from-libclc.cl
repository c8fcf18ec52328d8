// libclc is linked without being asked for.
// REQUIRES: libclc, simulator
// RUN: wavelower-cc -Werror -mcpu=gfx1100 %s -o %t
// RUN: wavelower-sim %t --kernel k --global 4 --local 4 --arg iota:f32:4 --print 0 | FileCheck %s
// CHECK: arg 0: 0 5 15 30{{$}}

kernel void k(global float *data) {
  size_t i = get_global_id(0);
  data[i] = work_group_scan_inclusive_add(rint(hypot(3 * data[i], 4 * data[i])));
}
