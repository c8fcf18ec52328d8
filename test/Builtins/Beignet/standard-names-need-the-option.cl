// Beignet's header declares the standard names with its own order numbers,
// which no symbol shows. Its 2 is a release, and clang's an acquire.

// RUN: %plaincl -mcpu=gfx90a -O1 -emit-llvm -c %s -o %t.bc
// RUN: %waveopt -passes='wave-lower<beignet-orders>' -S %t.bc | FileCheck %s
// RUN: not %waveopt -passes=wave-lower -S %t.bc 2>&1 | FileCheck --check-prefix=CLANG %s

#include "Inputs/beignet.h"

kernel void k(global atomic_int *p) {
  // CHECK: atomicrmw add {{.*}} release
  atomic_fetch_add_explicit(p, 1, (memory_order)RELEASE);
  // CHECK: atomicrmw sub {{.*}} acq_rel
  atomic_fetch_sub_explicit(p, 1, (memory_order)ACQ_REL);
  // CHECK: fence {{.*}} seq_cst
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, (memory_order)SEQ_CST,
                         memory_scope_device);
  // CHECK: atomicrmw or {{.*}} acquire
  // CLANG: cannot lower atomic_fetch_or_explicit: 1 is not a valid memory order
  atomic_fetch_or_explicit(p, 1, (memory_order)ACQUIRE);
}
