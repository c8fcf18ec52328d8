// The launch chooses the group size and the scratch.

#include "../idioms.h"

// bench: kernel tree_sum
// bench: global 1024
// bench: local 256
// bench: buffer i32 1024 fill=-1000..1000
// bench: buffer i32 4
// bench: lds 1024
kernel void tree_sum(global const int *in, global int *out, local int *sums) {
  halving_int_sum(in, out, sums, get_local_size(0));
}

// bench: kernel float_tree
// bench: global 1024
// bench: local 256
// bench: buffer f32 1024 fill=-1..1
// bench: buffer f32 4
// bench: lds 1024
kernel void float_tree(global const float *in, global float *out, local float *sums) {
  halving_float_sum(in, out, sums, get_local_size(0));
}

// bench: kernel arg_min
// bench: global 1024
// bench: local 256
// bench: buffer f32 1024 fill=-1..1
// bench: buffer u32 4
// bench: lds 1024
// bench: lds 1024
kernel void arg_min(global const float *in, global uint *out,
                    local float *values, local uint *indices) {
  halving_arg_min(in, out, values, indices, get_local_size(0));
}

// bench: kernel doubling_tree
// bench: global 1024
// bench: local 256
// bench: buffer f32 1024 fill=-1..1
// bench: buffer f32 4
// bench: lds 1024
kernel void doubling_tree(global const float *in, global float *out, local float *sums) {
  doubling_float_sum(in, out, sums, get_local_size(0));
}

// bench: kernel int_scan
// bench: global 1024
// bench: local 256
// bench: buffer i32 1024 fill=-1000..1000
// bench: buffer i32 1024
// bench: lds 1024
kernel void int_scan(global const int *in, global int *out, local int *sums) {
  hillis_steele_int(in, out, sums, get_local_size(0));
}

// bench: kernel buffered_scan
// bench: global 1024
// bench: local 256
// bench: buffer i32 1024 fill=-1000..1000
// bench: buffer i32 1024
// bench: lds 2048
kernel void buffered_scan(global const int *in, global int *out, local int *sums) {
  double_buffered(in, out, sums, get_local_size(0));
}

// bench: kernel blelloch_scan
// bench: global 1024
// bench: local 256
// bench: buffer i32 2048 fill=-1000..1000
// bench: buffer i32 2048
// bench: lds 2048
kernel void blelloch_scan(global const int *in, global int *out, local int *sums) {
  blelloch(in, out, sums, get_local_size(0));
}

// bench: kernel published
// bench: global 1024
// bench: local 256
// bench: buffer i32 1024 fill=-1000..1000
// bench: buffer i32 1024
// bench: lds 4
kernel void published(global const int *in, global int *out, local int *first) {
  publish_first(in, out, first);
}
