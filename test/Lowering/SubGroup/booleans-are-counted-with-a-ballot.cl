// A vote, or a sum of values that are 0 or 1, needs no ladder of lane moves.

// RUN: %emit_ir -mcpu=gfx90a %s | FileCheck %s --implicit-check-not=update.dpp

// CHECK-LABEL: @vote(
// CHECK: call i64 @llvm.amdgcn.ballot
int vote(int x) { return sub_group_any(x); }

// CHECK-LABEL: @count(
// CHECK: call {{.*}} @llvm.ctpop
int count(int x) { return sub_group_reduce_add(x > 3); }

// CHECK-LABEL: @rank(
// CHECK: call {{.*}} @llvm.amdgcn.mbcnt
int rank(int x) { return sub_group_non_uniform_scan_exclusive_add(x & 1); }

// CHECK-LABEL: @rank_in_group(
// CHECK: call i64 @llvm.amdgcn.ballot
__attribute__((reqd_work_group_size(128, 1, 1))) kernel void
rank_in_group(global int *p) {
  p[get_local_id(0)] = work_group_scan_inclusive_add(p[get_local_id(0)] > 0);
}
