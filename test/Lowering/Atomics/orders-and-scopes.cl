// A weaker order or narrower scope than asked for is a race that no run need
// show; a stronger one costs cache flushes.

// RUN: %emit_ir -mcpu=gfx90a -O0 %s | FileCheck %s

#define ADD(ORDER, SCOPE)                                                      \
  atomic_fetch_add_explicit(p, 1, memory_order_##ORDER, memory_scope_##SCOPE)

void exact(global atomic_int *p, int *expected) {
  // CHECK: atomicrmw {{.*}} syncscope("singlethread-one-as") monotonic
  ADD(relaxed, work_item);
  // CHECK: atomicrmw {{.*}} syncscope("wavefront-one-as") acquire
  ADD(acquire, sub_group);
  // CHECK: atomicrmw {{.*}} syncscope("workgroup-one-as") release
  ADD(release, work_group);
  // CHECK: atomicrmw {{.*}} syncscope("agent-one-as") acq_rel
  ADD(acq_rel, device);
  // CHECK: atomicrmw {{.*}} syncscope("one-as") monotonic
  ADD(relaxed, all_svm_devices);
  // CHECK: atomicrmw {{.*}}, i32 1 seq_cst
  ADD(seq_cst, all_svm_devices);
  // CHECK: atomicrmw {{.*}} syncscope("agent") seq_cst
  atomic_fetch_add(p, 1);
  // CHECK: load atomic {{.*}} syncscope("agent-one-as") acquire
  atomic_load_explicit(p, memory_order_acquire);
  // CHECK: store atomic {{.*}} syncscope("workgroup-one-as") release
  atomic_store_explicit(p, 1, memory_order_release, memory_scope_work_group);
  // CHECK: cmpxchg weak {{.*}} syncscope("agent-one-as") acq_rel acquire
  atomic_compare_exchange_weak_explicit(p, expected, 1, memory_order_acq_rel,
                                        memory_order_acquire);
}
