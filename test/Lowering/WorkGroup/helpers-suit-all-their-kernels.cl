// A helper that is not inlined gets the one-wave form only if every kernel that
// reaches it is one wave.

// RUN: %emit_ir -mcpu=gfx90a -DOTHER=64 %s \
// RUN:   | FileCheck %s --check-prefix=SMALL --implicit-check-not=s.barrier
// RUN: %emit_ir -mcpu=gfx90a -DOTHER=128 %s | FileCheck %s --check-prefix=LARGE

#include "Inputs/kernel.h"

// SMALL: define internal {{.*}} @helper(
// LARGE: define internal {{.*}} @helper(
// LARGE: @llvm.amdgcn.s.barrier
static __attribute__((noinline)) int helper(int x) {
  return work_group_reduce_add(x);
}

SIZE(32, 1, 1) KERNEL(first, x = helper(x))
SIZE(OTHER, 1, 1) KERNEL(second, x = helper(x))
