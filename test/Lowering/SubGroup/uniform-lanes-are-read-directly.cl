// A broadcast, or a shuffle whose source is the same for all lanes, is one
// readlane and stays out of the local memory unit.

// RUN: %emit_ir -mcpu=gfx90a %s | FileCheck %s --implicit-check-not=bpermute

// CHECK-LABEL: @constant_lane(
// CHECK-NEXT: @llvm.amdgcn.readlane.i32(i32 %0, i32 5)
// CHECK-NEXT: ret
int constant_lane(int x) { return sub_group_broadcast(x, 5); }

// CHECK-LABEL: @constant_shuffle(
// CHECK: @llvm.amdgcn.readlane.i32(i32 %0, i32 7)
int constant_shuffle(int x) { return sub_group_shuffle(x, 7); }

// CHECK-LABEL: @first_lane(
// CHECK: @llvm.amdgcn.readfirstlane
int first_lane(int x) { return sub_group_broadcast_first(x); }
