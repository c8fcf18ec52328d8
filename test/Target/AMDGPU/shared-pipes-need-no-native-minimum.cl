// PCIe has no atomic minimum, so with memory=shared a pipe's clamp is a loop.

// RUN: %emit_isa -mcpu=gfx90a %s | FileCheck %s --check-prefix=OWN
// RUN: %emit_isa -mcpu=gfx90a %with_options -mllvm -wave-lower-memory=shared %s \
// RUN:   | FileCheck %s --implicit-check-not=atomic_umin
// OWN: global_atomic_umin_x2
// CHECK: global_atomic_cmpswap_x2

kernel void k(write_only pipe int out, int value) { write_pipe(out, &value); }
