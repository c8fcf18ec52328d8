// A streaming call releases its packet before it commits, and a read acquires
// first. A default one has no fence, and its commit is nothing.

// RUN: %emit_ir -mcpu=gfx90a -fplugin=%plugin -mllvm -wave-lower-pipes=streaming %s | FileCheck %s
// RUN: %emit_ir -mcpu=gfx90a %s | FileCheck %s --check-prefix=DEFAULT --implicit-check-not='fence s'
// RUN: %wavecl -O3 -mcpu=gfx90a -fplugin=%plugin -mllvm -wave-lower-pipes=streaming -S %s -o - \
// RUN:   | FileCheck %s --check-prefix=ASM

// CHECK-LABEL: define {{.*}} @writes(
// CHECK-NOT: fence
// CHECK: store i32 77
// CHECK: fence syncscope("agent") release
// CHECK: atomicrmw umax
kernel void writes(write_only pipe int out) {
  int packet = 77;
  write_pipe(out, &packet);
}

// CHECK-LABEL: define {{.*}} @reads(
// CHECK: fence syncscope("agent") acquire
// CHECK: load i32, ptr addrspace(1)
// CHECK: fence syncscope("agent") release
// CHECK: atomicrmw umax
kernel void reads(read_only pipe int in, global int *packet) { read_pipe(in, packet); }

// A packet that all lanes read must not come through the scalar cache.
// ASM-LABEL: {{^}}shares:
// ASM: buffer_wbinvl1
// ASM: global_load_dwordx2 {{.*}} offset:128
// CHECK-LABEL: define {{.*}} @shares(
// DEFAULT-LABEL: define {{.*}} @shares(
// DEFAULT-NOT: atomicrmw umax
// DEFAULT: ret void
kernel void shares(read_only pipe long in, global long *restrict packets) {
  reserve_id_t id = sub_group_reserve_read_pipe(in, 1);
  long packet = 0;
  read_pipe(in, id, 0, &packet);
  sub_group_commit_read_pipe(in, id);
  packets[get_global_id(0)] = packet;
}
