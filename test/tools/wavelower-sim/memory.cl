// Generic pointers into each address space, program-scope variables with
// relocations, unaligned accesses, and a stack that recursion makes unbounded.

// REQUIRES: simulator
// DEFINE: %{run} = wavelower-sim %t --kernel=k --global=4 --local=4 --arg=iota:i32:20 \
// DEFINE:   --arg=local:3 --arg=local:16 --print=0 | FileCheck %s
// RUN: %simcl -O0 -mcpu=gfx90a %s -o %t && %{run}
// RUN: %simcl -O2 -mcpu=gfx942 %s -o %t && %{run}
// RUN: %simcl -O2 -mcpu=gfx1030 %s -o %t && %{run}
// RUN: %simcl -O0 -mcpu=gfx1100 -mwavefrontsize64 %s -o %t && %{run}
// RUN: %simcl -O2 -mcpu=gfx1200 %s -o %t && %{run}

global int primes[4] = {2, 3, 5, 7};
global int *global third = &primes[2];

typedef struct __attribute__((packed)) {
  char pad;
  int value;
} Packed;

__attribute__((noinline)) int bump(int *p) { return *p += 100; }

#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable
int fibonacci(int n) {
  int (*volatile again)(int) = fibonacci;
  return n < 2 ? n : again(n - 1) + again(n - 2);
}

kernel void k(global int *out, local char *odd, local int *shared) {
  uint i = LID;
  int mine[50];
  for (int k = 0; k < 50; k++)
    mine[k] = k;
  shared[i] = 20;
  odd[i % 3] = 0;

  // CHECK: arg 0: 100 110 120 107
  int *places[] = {&out[0], &mine[10], &shared[i], &primes[3]};
  out[i] = bump(places[i]);
  // CHECK-SAME: 5 5 5 5
  out[4 + i] = *third;
  // CHECK-SAME: 55 89 144 233
  out[8 + i] = fibonacci(10 + i);
  // The top three bytes of 20 + i and the lowest of the next number.
  // CHECK-SAME: 352321536 369098752 385875968 402653184
  out[12 + i] = ((volatile Packed *)&mine[20 + i])->value;
  // The second local argument is aligned, whatever the size of the first.
  // CHECK-SAME: 0 0 0 0
  out[16 + i] = (uint)shared % 4;
}
