// A single packet takes one add and perhaps a clamp. If the kernel may also
// reserve at that end, even in a helper, it may have to wait for a repair.

// RUN: %emit_ir -mcpu=gfx90a %s | FileCheck %s

static __attribute__((noinline)) bool reserve_in(read_only pipe int p) {
  return is_valid_reserve_id(reserve_read_pipe(p, 2));
}

// CHECK-LABEL: define {{.*}} @other_end(
// CHECK-NOT: sleep
// CHECK: atomicrmw add
// CHECK-NOT: sleep
// CHECK: ret void
kernel void other_end(read_only pipe int in, write_only pipe int out,
                      global int *packet) {
  if (reserve_in(in))
    write_pipe(out, packet);
}

// CHECK-LABEL: define {{.*}} @same_end(
// CHECK: call void @llvm.amdgcn.s.sleep
// CHECK-LABEL: define {{.*}} @last(
kernel void same_end(read_only pipe int in, global int *packet) {
  if (reserve_in(in))
    read_pipe(in, packet);
}

kernel void last(void) {}
