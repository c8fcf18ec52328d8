// Threads are scheduled independently, so activemask may give too few lanes, or
// lanes from another round of a loop. A claim takes its mask from the branches
// that led to it, also through a helper.

// RUN: %emit_ptx -march=sm_90 %s | FileCheck %s --implicit-check-not=activemask --implicit-check-not=cas
// RUN: %emit_ptx -march=sm_90 -O0 %s | FileCheck %s --check-prefix=O0

// O0-LABEL: .entry divergent(
// O0-NOT: {{activemask|call}}
// O0: atom.global.add.u64

static __attribute__((noinline)) void put(write_only pipe int p, int x) { write_pipe(p, &x); }

// CHECK-LABEL: .entry divergent(
// CHECK: vote.sync.ballot.b32 %r{{[0-9]+}}, %p{{[0-9]+}}, -1;
// CHECK: atom.global.add.u64
// CHECK: shfl.sync.idx.b32 {{.*}}, 31, %r{{[0-9]+}};
static void body(global int *in, write_only pipe int p) {
  int x = in[get_global_id(0)];
  if (x > 0)
    put(p, x);
}

__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void divergent(global int *in, write_only pipe int p) {
  body(in, p);
  // Makes clang 22's exported copy of this kernel, which has to guess, go away.
  *in = work_group_any(*in);
}
