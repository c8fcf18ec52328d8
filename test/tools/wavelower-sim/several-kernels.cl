// Kernels that are launched with --also run at the same time, each with its own
// grid and arguments. These two end only if both are running.

// RUN: %plaincl -O2 -mcpu=gfx1100 %s -o %t
// DEFINE: %{ask} = wavelower-sim %t --kernel ask --global 1 --local 1 --arg zero:i32:2
// DEFINE: %{answer} = --also answer --global 6 --local 2 --arg same:0 --arg i32:5
// RUN: %{ask} %{answer} --print 0 --stats %t.json | FileCheck %s
// RUN: %{ask} %{answer} --print 1 --memory=weak --resident 1 | FileCheck %s
// RUN: FileCheck %s --check-prefix=STATS < %t.json
// CHECK: arg {{0|1}}: 1 30
// STATS: "groups": 4

// RUN: not %{ask} --also ask --global 1 --local 1 --arg same:0 --memory=weak 2>&1 \
// RUN:   | FileCheck %s --check-prefix=STUCK
// STUCK: deadlock
// STUCK-COUNT-2: ask group 0,0,0 wave 0 spins

// RUN: not %{ask} --also answer 2>&1 | FileCheck %s --check-prefix=GRID
// GRID: --global is required after --also answer
// RUN: not %{ask} --arg same:1 2>&1 | FileCheck %s --check-prefix=SAME
// SAME: --arg same:1: '1' is not an earlier argument's number

#define SCOPE memory_order_relaxed, memory_scope_device

kernel void ask(global atomic_int *words) {
  __opencl_atomic_store(words, 1, SCOPE);
  while (__opencl_atomic_load(words + 1, SCOPE) < 30) {}
}

kernel void answer(global atomic_int *words, int share) {
  while (!__opencl_atomic_load(words, SCOPE)) {}
  __opencl_atomic_fetch_add(words + 1, share, SCOPE);
}
