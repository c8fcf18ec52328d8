// An order that inlining makes constant is honoured exactly. One that is known
// only at run time takes the strongest order and the widest scope.

// RUN: %emit_ir -mcpu=gfx90a %s | FileCheck %s

static void add(global atomic_int *p, memory_order order, memory_scope scope) {
  atomic_fetch_add_explicit(p, 1, order, scope);
}

// CHECK-LABEL: @after_inlining(
// CHECK-NEXT: atomicrmw {{.*}} syncscope("workgroup-one-as") monotonic
void after_inlining(global atomic_int *p) {
  add(p, memory_order_relaxed, memory_scope_work_group);
}

// CHECK-LABEL: @at_run_time(
// CHECK-NEXT: atomicrmw {{.*}}, i32 1 seq_cst
void at_run_time(global atomic_int *p, memory_order order, memory_scope scope) {
  add(p, order, scope);
}
