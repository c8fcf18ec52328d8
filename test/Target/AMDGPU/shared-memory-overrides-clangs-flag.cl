// memory=shared is the user's word that a native float add may be dropped. It
// must win over a -munsafe-fp-atomics that came with the build's other flags.

// RUN: %emit_isa -mcpu=gfx90a -munsafe-fp-atomics %with_options \
// RUN:   -mllvm -wave-lower-memory=shared %s | FileCheck %s

// CHECK: global_atomic_cmpswap
double add(global atomic_double *p, double x) { return atomic_fetch_add(p, x); }
