// A helper that only ever gets a kernel's own pipe needs no loop over pipes, even
// if it is not inlined.

// RUN: %emit_ir -mcpu=gfx90a -O1 -Rpass-missed=wave-lower %s 2>&1 >/dev/null \
// RUN:   | FileCheck %s --implicit-check-not='loops over pipes'

#define HELPER static __attribute__((noinline)) void

HELPER put_in_one(write_only pipe int p, int x) { write_pipe(p, &x); }

// CHECK: :[[@LINE+1]]:{{.*}} loops over pipes
HELPER put_in_either(write_only pipe int p, int x) { write_pipe(p, &x); }

kernel void k(write_only pipe int p, write_only pipe int q) {
  put_in_one(p, get_local_id(0));
  put_in_either(get_local_id(0) & 1 ? p : q, 1);
  // Makes clang 22's exported copy of this kernel, which may get any pipe, go away.
  put_in_one(q, work_group_any(get_local_id(0)));
}
