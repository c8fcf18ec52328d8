// Inlining brings a constant to calls that never run with it. That is a valid
// program, so it gets a warning and the strongest meaning.

// RUN: %emit_ir -mcpu=gfx90a %s 2>%t.log | FileCheck %s
// RUN: FileCheck %s --check-prefix=LOG < %t.log

static void access(global atomic_int *p, global int *out, int kind, int order, int scope) {
  if (kind == 0)
    *out = atomic_load_explicit(p, order);
  else if (kind == 1)
    atomic_store_explicit(p + 1, 1, order, scope);
  else
    atomic_store_explicit(p + 2, 2, order);
}

// LOG-DAG: warning: {{.*}}in 'k': atomic_load_explicit: release is not a valid memory order for a load; if this call runs, it gets the strongest meaning
// LOG-DAG: warning: {{.*}}in 'k': atomic_store_explicit: 77 is not a valid memory scope;
// CHECK-LABEL: define {{.*}} @k(
// CHECK-DAG: load atomic {{.*}} syncscope("agent") seq_cst
// CHECK-DAG: store atomic i32 1, {{.*}} syncscope("one-as") release
// CHECK-DAG: store atomic i32 2, {{.*}} syncscope("agent-one-as") release
// CHECK: ret void
kernel void k(global atomic_int *p, global int *out, int kind) {
  access(p, out, kind, memory_order_release, 77);
}
