// The back end would aggregate our leader's add across the wave a second time.
// Its optimiser must find nothing to do.

// RUN: %emit_isa -mcpu=gfx90a %s > %t.s
// RUN: %emit_isa -mcpu=gfx90a -mllvm -amdgpu-atomic-optimizer-strategy=None %s \
// RUN:   | diff - %t.s
// RUN: FileCheck %s < %t.s

// CHECK: global_atomic_add_x2
kernel void write(write_only pipe int p, global int *in) {
  write_pipe(p, &in[get_global_id(0)]);
}
