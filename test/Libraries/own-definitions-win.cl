// A user's definition with a builtin's name and signature is never replaced,
// whatever its linkage and whichever library is linked.
// REQUIRES: simulator
// DEFINE: %{flags} = -fpass-plugin=%plugin -mcpu=gfx90a -cl-no-stdinc %s -o %t
// DEFINE: %{run} = wavelower-sim %t --kernel k --global 2 --local 2 --arg zero:i32:4 --print 0 | FileCheck %s
// RUN: %plaincl %{flags} -O0 && %{run}
// RUN: %plaincl %{flags} -O3 && %{run}
// RUN: %plaincl %{flags} -O3 -flto && %{run}
// RUN: %if rocm %{ %rocmcl %{flags} -O3 && %{run} %}
// RUN: %if libclc %{ %libclccl %{flags} -O3 && %{run} %}
// CHECK: arg 0: 101 201 301 2

#define OWN __attribute__((overloadable, noinline))

OWN int work_group_reduce_add(int x) { return x + 100; }
static OWN int sub_group_reduce_add(int x) { return x + 200; }
OWN int atomic_add(volatile global int *p, int x) { return x + 300; }

// This one is not defined here, so it is ours.
__attribute__((overloadable)) unsigned long get_local_size(unsigned);

kernel void k(global int *out) {
  int one = get_local_size(0) - 1;
  out[0] = work_group_reduce_add(one);
  out[1] = sub_group_reduce_add(one);
  out[2] = atomic_add(out, one);
  out[3] = get_local_size(0);
}
