// A constant that the specification forbids is reported with its line, its
// function and the cause. One error does not hide the next.

// RUN: not %emit_ir -mcpu=gfx90a -g %s 2>&1 | FileCheck %s
// RUN: not %emit_ir -mcpu=gfx90a -g -O0 %s 2>&1 | FileCheck %s

kernel void faulty(global atomic_int *p, global int *out) {
  // CHECK: :[[@LINE+2]]:{{.*}} error: {{.*}}in 'faulty': cannot lower
  // CHECK-SAME: atomic_fetch_add_explicit: 9 is not a valid memory order
  atomic_fetch_add_explicit(p, 1, (memory_order)9);
  // CHECK: :[[@LINE+1]]:{{.*}} -1 is not a valid memory scope
  atomic_store_explicit(p, 1, memory_order_relaxed, (memory_scope)-1);
  // CHECK: :[[@LINE+1]]:{{.*}} release is not a valid memory order for a load
  *out = atomic_load_explicit(p, memory_order_release);
  // CHECK: :[[@LINE+1]]:{{.*}} acquire is not a valid memory order for a store
  atomic_store_explicit(p, 1, memory_order_acquire);
  // CHECK: :[[@LINE+1]]:{{.*}} acq_rel is not {{.*}} a failed compare-exchange
  atomic_compare_exchange_weak_explicit(p, out, 1, memory_order_seq_cst,
                                        memory_order_acq_rel);
  // CHECK: :[[@LINE+1]]:{{.*}} 64 is not a valid set of fence flags
  barrier(64);
  // CHECK: :[[@LINE+1]]:{{.*}} 3 is not a valid cluster size
  *out = sub_group_clustered_reduce_add(*out, 3);
}
