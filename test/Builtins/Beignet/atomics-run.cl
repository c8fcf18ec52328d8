// Beignet's compare-exchange returns the old value, so a loop built on even the
// weak one must count exactly. Its float load adds 0, and must keep -0.

// REQUIRES: simulator
// DEFINE: %{run} = wavelower-sim %t --kernel k --global 200 --local 100 \
// DEFINE:   --arg values:i32:0,0,-2147483648,0 --arg zero:i64:2 --print 0 --print 1 | FileCheck %s
// RUN: %wavecl -mcpu=gfx90a -O0 %s -o %t && %{run}
// RUN: %wavecl -mcpu=gfx1200 -O3 %s -o %t && %{run}
// CHECK: arg 0: 200 -99 -2147483648 -2147483648
// CHECK: arg 1: 858993459200 1

#include "Inputs/beignet.h"

kernel void k(global atomic_int *words, global atomic_long *longs) {
  const int scope = memory_scope_device;
  int seen = 0, expected;
  do {
    expected = seen;
    seen = GEN(compare_exchange_weak32)(words, expected, expected + 1, ACQ_REL,
                                        ACQUIRE, scope);
  } while (seen != expected);

  GEN(fetch_imin32)(words + 1, -(int)get_local_id(0), RELAXED, scope);
  GEN(exchangef)(words + 3, GEN(fetch_addf)(words + 2, 0, RELEASE, scope),
                 RELAXED, scope);
  GEN(fetch_add64)(longs, 1L << 32, SEQ_CST, scope);
  GEN(compare_exchange_strong64)(longs + 1, 0, 1, SEQ_CST, SEQ_CST, scope);
}
