// A value counts as uniform only if all waves of the group must agree on it.

// RUN: %plaincl %extensions -mcpu=gfx90a -O1 -S -emit-llvm %s -o %t.ll
// RUN: %waveopt -passes='print<wave-lower-uniformity>' -disable-output %t.ll | FileCheck %s
// The printer lowers a copy, not the module.
// RUN: opt -S %t.ll -o %t.before
// RUN: %waveopt -S -passes='print<wave-lower-uniformity>' %t.ll -o %t.after > /dev/null
// RUN: diff %t.before %t.after

// CHECK-LABEL: {{^}}k:
kernel void k(global int *p, int argument, write_only pipe int out) {
  int id = get_local_id(0), packet = id;
  // CHECK-NEXT: work_group_reduce_add: uniform-value{{$}}
  p[1] = work_group_reduce_add(argument + (int)get_group_id(0));
  // Another wave may load something else.
  // CHECK-NEXT: work_group_reduce_max:{{$}}
  p[2] = work_group_reduce_max(p[0]);
  // CHECK-NEXT: write_pipe: uniform-pipe reached-by-all{{$}}
  write_pipe(out, &packet);
  // CHECK-NEXT: atomic_add: reached-by-all contended{{$}}
  atomic_add(p, id);
  // CHECK-NEXT: atomic_sub: by-one-lane{{$}}
  if (id == 0)
    atomic_sub(p, argument);
  // CHECK-NEXT: sub_group_non_uniform_reduce_min: in-divergent-loop{{$}}
  while (p[id] > 0)
    p[id] = sub_group_non_uniform_reduce_min(p[id] - 1);
}
