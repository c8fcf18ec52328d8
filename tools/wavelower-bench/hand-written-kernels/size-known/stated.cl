// The group size is stated, and the scratch is an array.

#include "../idioms.h"

#define SIZE 256
#define KERNEL kernel __attribute__((reqd_work_group_size(SIZE, 1, 1))) void

// bench: kernel tree_sum_256
// bench: global 1024
// bench: local 256
// bench: buffer i32 1024 fill=-1000..1000
// bench: buffer i32 4
KERNEL tree_sum_256(global const int *in, global int *out) {
  local int sums[SIZE];
  halving_int_sum(in, out, sums, SIZE);
}

// bench: kernel float_tree_256
// bench: global 1024
// bench: local 256
// bench: buffer f32 1024 fill=-1..1
// bench: buffer f32 4
KERNEL float_tree_256(global const float *in, global float *out) {
  local float sums[SIZE];
  halving_float_sum(in, out, sums, SIZE);
}

// bench: kernel arg_min_256
// bench: global 1024
// bench: local 256
// bench: buffer f32 1024 fill=-1..1
// bench: buffer u32 4
KERNEL arg_min_256(global const float *in, global uint *out) {
  local float values[SIZE];
  local uint indices[SIZE];
  halving_arg_min(in, out, values, indices, SIZE);
}

// bench: kernel doubling_tree_256
// bench: global 1024
// bench: local 256
// bench: buffer f32 1024 fill=-1..1
// bench: buffer f32 4
KERNEL doubling_tree_256(global const float *in, global float *out) {
  local float sums[SIZE];
  doubling_float_sum(in, out, sums, SIZE);
}

// bench: kernel int_scan_256
// bench: global 1024
// bench: local 256
// bench: buffer i32 1024 fill=-1000..1000
// bench: buffer i32 1024
KERNEL int_scan_256(global const int *in, global int *out) {
  local int sums[SIZE];
  hillis_steele_int(in, out, sums, SIZE);
}

// bench: kernel buffered_scan_256
// bench: global 1024
// bench: local 256
// bench: buffer i32 1024 fill=-1000..1000
// bench: buffer i32 1024
KERNEL buffered_scan_256(global const int *in, global int *out) {
  local int sums[2 * SIZE];
  double_buffered(in, out, sums, SIZE);
}

// bench: kernel blelloch_scan_256
// bench: global 1024
// bench: local 256
// bench: buffer i32 2048 fill=-1000..1000
// bench: buffer i32 2048
KERNEL blelloch_scan_256(global const int *in, global int *out) {
  local int sums[2 * SIZE];
  blelloch(in, out, sums, SIZE);
}

// bench: kernel published_256
// bench: global 1024
// bench: local 256
// bench: buffer i32 1024 fill=-1000..1000
// bench: buffer i32 1024
KERNEL published_256(global const int *in, global int *out) {
  local int first[1];
  publish_first(in, out, first);
}
