// Beignet's header has bitwise atomics on floats, which work on the bits, and
// leaves three standard names unmangled.

// REQUIRES: simulator
// DEFINE: %{run} = wavelower-sim %t --kernel k --global 100 --local 100 \
// DEFINE:   --arg values:f32:-1.5,1.5,2,0 --arg zero:i32:3 --print 0 --print 1 | FileCheck %s
// RUN: %wavecl -cl-no-stdinc -mcpu=gfx90a -O0 %s -o %t && %{run}
// RUN: %wavecl -cl-no-stdinc -mcpu=gfx1100 -O3 %s -o %t && %{run}
// CHECK: arg 0: 1.5 -1.5 -2 2
// CHECK: arg 1: 0 1 2

#define DECLARE(NAME) __attribute__((overloadable)) float NAME(volatile atomic_float *, float);
DECLARE(atomic_fetch_and)
DECLARE(atomic_fetch_or)
DECLARE(atomic_fetch_xor)
int work_group_all(int);
int work_group_any(int);
unsigned get_fence(void *);

kernel void k(global atomic_float *floats, global int *answers) {
  int id = __builtin_amdgcn_workitem_id_x();
  atomic_fetch_and(floats, __builtin_astype(0x7FFFFFFF, float));
  atomic_fetch_or(floats + 1, -0.0f);
  if (id == 70)
    *(global float *)(floats + 3) = atomic_fetch_xor(floats + 2, -0.0f);
  answers[0] = work_group_all(id < 99);
  answers[1] = work_group_any(id == 99);
  answers[2] = get_fence(answers);
}
