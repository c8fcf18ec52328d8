// -Rpass says at each call's line which form it got.

// RUN: %emit_ir -mcpu=gfx90a -Rpass=wave-lower %s 2>&1 >/dev/null \
// RUN:   | FileCheck %s
// RUN: %emit_ir -mcpu=gfx90a %s 2>&1 >/dev/null | count 0

kernel void forms(global int *p, write_only pipe int out, int uniform) {
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} remark: get_global_id lowered to
  int x = p[get_global_id(0)];
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} remark: atomic_add lowered to {{.*}}atomic
  x = atomic_add(p, x);
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} work_group_reduce_add {{.*}}one barrier
  int sum = work_group_reduce_add(x);
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} work_group_reduce_max {{.*}}no barrier
  sum += work_group_reduce_max(x);
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} work_group_reduce_min {{.*}}uniform
  sum += work_group_reduce_min(uniform);
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} sub_group_scan_inclusive_add {{.*}}ballot
  sum += sub_group_scan_inclusive_add(x > 0);
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} remark: write_pipe lowered to {{.*}}wait-free
  write_pipe(out, &sum);
}
