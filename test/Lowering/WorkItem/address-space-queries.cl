// A generic pointer's aperture says which memory it points into.

// RUN: %emit_ir -mcpu=gfx90a %s | FileCheck %s

// CHECK-LABEL: @as_local(
// CHECK: @llvm.amdgcn.is.shared
local int *as_local(int *p) { return to_local(p); }

// CHECK-LABEL: @as_private(
// CHECK: @llvm.amdgcn.is.private
private int *as_private(int *p) { return to_private(p); }

// CHECK-LABEL: @as_global(
// CHECK-DAG: call {{.*}} @llvm.amdgcn.is.shared
// CHECK-DAG: call {{.*}} @llvm.amdgcn.is.private
global int *as_global(int *p) { return to_global(p); }
