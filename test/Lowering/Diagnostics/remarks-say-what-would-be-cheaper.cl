// -Rpass-missed names the change that would help, and is silent once it is made.

// RUN: %emit_ir -mcpu=gfx90a -Rpass-missed=wave-lower %s 2>&1 >/dev/null \
// RUN:   | FileCheck %s --implicit-check-not=remark:

// CHECK-DAG: :[[@LINE+2]]:{{.*}} remark: {{.*}}cheaper: {{.*}}reqd_work_group
kernel void any_size(global int *p) {
  *p = work_group_broadcast(p[get_local_id(0)], 3);
}

// CHECK-DAG: :[[@LINE+2]]:{{.*}} remark: {{.*}}cheaper: a constant order
kernel void any_order(global atomic_int *p, int order) {
  atomic_fetch_add_explicit(p, 1, (memory_order)order);
}

// CHECK-DAG: :[[@LINE+2]]:{{.*}} remark: {{.*}}cheaper: {{.*}}group-claim
kernel void per_wave(write_only pipe int out, global int *packet) {
  write_pipe(out, packet);
}

// CHECK-DAG: :[[@LINE+1]]:{{.*}} remark: {{.*}}cheaper: memory=device
kernel void any_memory(global atomic_float *p) { atomic_fetch_add(p, 1.0f); }

__attribute__((reqd_work_group_size(64, 1, 1))) kernel void
cheapest(global int *p) {
  atomic_add(p, work_group_reduce_add(p[get_local_id(0)]));
}
