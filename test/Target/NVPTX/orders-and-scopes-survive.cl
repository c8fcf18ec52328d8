// LLVM drops the order and scope of a native atomic, so fences and an explicit
// .sys have to bring them into the PTX.

// RUN: %emit_ptx -march=sm_90 %s | FileCheck %s
// RUN: %emit_ptx -march=sm_75 %s | FileCheck %s

// CHECK-LABEL: .entry relaxed(
// CHECK-NOT: fence
// CHECK: atom.global.add.u32
// CHECK-NOT: fence
// CHECK: ret;
kernel void relaxed(global atomic_int *p, int v) {
  atomic_fetch_add_explicit(p, v, memory_order_relaxed);
}

// CHECK-LABEL: .entry sequential(
// CHECK: fence.sc.gpu
// CHECK: atom.global.max.s32
// CHECK: fence.acq{{.*}}.gpu
kernel void sequential(global atomic_int *p, int v) { atomic_fetch_max(p, v); }

// CHECK-LABEL: .entry release_to_group(
// CHECK: fence.{{.*}}rel{{.*}}.cta
// CHECK: atom.global.or.b32
// CHECK-NOT: fence
// CHECK: ret;
kernel void release_to_group(global atomic_int *p, int v) {
  atomic_fetch_or_explicit(p, v, memory_order_release, memory_scope_work_group);
}

// CHECK-LABEL: .entry system_wide(
// CHECK: atom.relaxed.sys.min.u32
// CHECK: fence.acq{{.*}}.sys
kernel void system_wide(global atomic_uint *p, uint v) {
  atomic_fetch_min_explicit(p, v, memory_order_acquire, memory_scope_all_svm_devices);
}

// CHECK-LABEL: .entry load_and_store(
// CHECK: ld.acquire.gpu
// CHECK: st.release.gpu
kernel void load_and_store(global atomic_int *p) {
  atomic_store_explicit(p + 1, atomic_load_explicit(p, memory_order_acquire), memory_order_release);
}

// CHECK-LABEL: .entry compare_exchange(
// CHECK: atom.acq_rel.gpu{{.*}}.cas.b32
kernel void compare_exchange(global atomic_int *p, int expected) {
  atomic_compare_exchange_strong_explicit(p, &expected, 1, memory_order_acq_rel, memory_order_acquire);
}
