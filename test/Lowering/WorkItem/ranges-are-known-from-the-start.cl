// The first simplifications run before the queries are lowered. Without the
// ids' ranges they keep signed divisions, which has cost real kernels occupancy.

// RUN: %plaincl -mcpu=gfx90a -O1 -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | %waveopt -S -passes='wave-lower-prepare,function(sroa,instcombine)' | FileCheck %s

// CHECK-LABEL: @row(
// CHECK: call range(i64 0, 1024) {{.*}}get_local_id
// CHECK-NOT: sdiv
// CHECK: lshr
int row(void) { return (int)get_local_id(0) / 16; }
