// Scans that must keep their order of additions, and so have little to gain.

#include "../idioms.h"

// bench: kernel float_scan_256
// bench: global 1024
// bench: local 256
// bench: buffer f32 1024 fill=-1..1
// bench: buffer f32 1024
__attribute__((reqd_work_group_size(256, 1, 1)))
kernel void float_scan_256(global const float *in, global float *out) {
  local float sums[256];
  hillis_steele_float(in, out, sums, 256);
}

// bench: kernel float_scan
// bench: global 1024
// bench: local 256
// bench: buffer f32 1024 fill=-1..1
// bench: buffer f32 1024
// bench: lds 1024
kernel void float_scan(global const float *in, global float *out, local float *sums) {
  hillis_steele_float(in, out, sums, get_local_size(0));
}
