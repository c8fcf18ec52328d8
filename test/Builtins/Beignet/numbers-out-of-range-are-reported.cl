// 5 is clang's seq_cst: a caller that passes it has the wrong header.

// RUN: not %wavecl -mcpu=gfx90a -c %s -o %t 2>&1 | FileCheck %s

#include "Inputs/beignet.h"

kernel void k(global atomic_int *p) {
  // CHECK: cannot lower __gen_ocl_atomic_fetch_add32: 5 is not a valid memory order
  GEN(fetch_add32)(p, 1, 5, memory_scope_device);
  // CHECK: cannot lower __gen_ocl_atomic_exchange32: 5 is not a valid memory scope
  GEN(exchange32)(p, 1, RELAXED, 5);
  // CHECK: cannot lower __gen_ocl_atomic_compare_exchange_weak32: -1 is not a valid memory order
  GEN(compare_exchange_weak32)(p, 1, 2, RELAXED, -1, memory_scope_device);
}
