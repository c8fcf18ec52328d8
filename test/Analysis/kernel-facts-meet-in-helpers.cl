// A helper gets what holds for every kernel that reaches it, and an exported one
// has to suit any.

// RUN: %plaincl -mcpu=gfx90a -O1 -cl-uniform-work-group-size -S -emit-llvm %s -o - \
// RUN:   | %waveopt -passes='print<wave-lower-kernel-facts>' -disable-output > %t
// RUN: FileCheck %s --check-prefix=EXPORTED < %t
// RUN: FileCheck %s --check-prefix=WIDE < %t
// RUN: %plaincl -mcpu=gfx90a -O1 -S -emit-llvm %s -o - \
// RUN:   | %waveopt -passes='internalize,globaldce,print<wave-lower-kernel-facts>' \
// RUN:     -internalize-public-api-list=wide,narrow -disable-output | FileCheck %s

// EXPORTED-LABEL: exported:
// EXPORTED-NEXT: size: ? ? ?
// EXPORTED-NEXT: work-items: 1 to 1024
// EXPORTED-NEXT: short groups: possible
// EXPORTED-NEXT: callers: unknown
// EXPORTED-NEXT: may reserve: read write
int exported(int x) { return work_group_reduce_add(x); }

// CHECK-LABEL: shared:
// CHECK-NEXT: size: ? 2 1
// CHECK-NEXT: work-items: 32 to 128
// CHECK-NEXT: short groups: possible
// CHECK-NEXT: callers: known
// CHECK-NEXT: may reserve: write{{$}}
// CHECK: uniform arguments: 1{{$}}
static __attribute__((noinline)) int shared(int x, int from) {
  return work_group_broadcast(x, from);
}

// WIDE-LABEL: {{^}}wide:
// WIDE-NEXT: size: 64 2 1
// WIDE-NEXT: work-items: 128 to 128
// WIDE-NEXT: short groups: never
// WIDE-NEXT: callers: known
// WIDE-NEXT: may reserve:{{$}}
__attribute__((reqd_work_group_size(64, 2, 1))) kernel void wide(global int *p, int from) {
  *p = shared(p[get_local_id(0)], from);
}

__attribute__((reqd_work_group_size(16, 2, 1)))
kernel void narrow(global int *p, write_only pipe int out) {
  reserve_write_pipe(out, shared(p[get_local_id(0)], 3));
}
