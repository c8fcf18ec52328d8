// The back end would only say that the kernel uses too much local memory, and
// its author would count the bytes and disagree.

// RUN: not %emit_isa -mcpu=gfx90a -g -DWORDS=16384 %s 2>&1 | FileCheck %s
// RUN: %emit_isa -mcpu=gfx90a -DWORDS=16320 %s | %summarize \
// RUN:   | FileCheck %s --check-prefix=FITS

// FITS: full: {{.*}} lds=65{{[0-9]+}};

// CHECK: local-memory-overflow.cl:[[@LINE+2]]:{{.*}} error: {{.*}}in 'full':
// CHECK-SAME: need {{[0-9]+}} bytes of local memory{{.*}} the limit is 65536
kernel void full(global int *p) {
  volatile local int own[WORDS];
  own[p[0]] = p[1];
  p[get_global_id(0)] = work_group_reduce_add(own[get_local_id(0)]);
}
