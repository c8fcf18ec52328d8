// The option gives each kernel that states no size the code and the metadata
// that the attribute would, and leaves the others alone.
//
// DEFINE: %{compile} = %wavecl -mcpu=gfx90a -O2 -fplugin=%plugin -S %s -o -
// DEFINE: %{kernel} = sed -n '/^plain:/,/.end_amdhsa_kernel/p'
// RUN: %{compile} -mllvm -wave-lower-group-size=64x8 > %t.option
// RUN: %{compile} -DSTATED | %{kernel} > %t.attribute
// RUN: %{kernel} %t.option | diff - %t.attribute
// RUN: FileCheck %s < %t.option
//
// Any one of the passes will do.
// RUN: %plaincl -mcpu=gfx90a -O1 -S -emit-llvm %s -o %t.ll
// RUN: %waveopt -S %t.ll -passes='wave-lower<group-size=64x8>' | FileCheck %s --check-prefix=IR
// RUN: %waveopt -S %t.ll -passes='wave-lower-idioms<group-size=64x8>' \
// RUN:   | FileCheck %s --check-prefix=IR
// RUN: %waveopt -disable-output %t.ll \
// RUN:   -passes='wave-lower-prepare<group-size=64x8>,print<wave-lower-kernel-facts>' \
// RUN:   | FileCheck %s --check-prefix=FACTS

// CHECK: .max_flat_workgroup_size: 512
// CHECK-NEXT: .name: plain
// CHECK: .reqd_workgroup_size:
// CHECK-NEXT: - 64
// CHECK-NEXT: - 8
// CHECK-NEXT: - 1
// IR: @plain({{.*}} !reqd_work_group_size
// FACTS: {{^}}plain:
// FACTS-NEXT: size: 64 8 1
#ifdef STATED
__attribute__((reqd_work_group_size(64, 8, 1)))
#endif
kernel void plain(global int *p) {
  p[get_local_linear_id()] = work_group_reduce_add(p[get_local_linear_id()]);
}

// CHECK: .max_flat_workgroup_size: 32
// CHECK-NEXT: .name: own_size
// CHECK: .reqd_workgroup_size:
// CHECK-NEXT: - 32
__attribute__((reqd_work_group_size(32, 1, 1))) kernel void own_size(global int *p) { *p = 1; }

// CHECK: .max_flat_workgroup_size: 128
// CHECK-NEXT: .name: own_bounds
// CHECK-NOT: .reqd_workgroup_size
__attribute__((amdgpu_flat_work_group_size(1, 128))) kernel void own_bounds(global int *p) { *p = 1; }
