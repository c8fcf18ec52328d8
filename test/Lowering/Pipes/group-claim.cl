// A claim for the whole group has a barrier, so it would hang unless every
// work-item gets to it. It is also made only on request.

// RUN: %emit_isa -mcpu=gfx90a %with_options -mllvm -wave-lower-group-claim %s \
// RUN:   | %summarize | FileCheck %s
// RUN: %emit_isa -mcpu=gfx90a %s | %summarize | not grep 'barriers=[1-9]'

#define KERNEL(NAME)                                                           \
  kernel void NAME(write_only pipe int p, global int *in, int n)

// CHECK: always: barriers=1;
KERNEL(always) { write_pipe(p, &in[get_global_id(0)]); }

// CHECK: uniform_branch: barriers=1;
KERNEL(uniform_branch) {
  if (get_group_id(0) < n)
    write_pipe(p, in);
}

// CHECK: divergent_branch: barriers=0;
KERNEL(divergent_branch) {
  if (get_global_id(0) < n)
    write_pipe(p, in);
}

// CHECK: branch_per_wave: barriers=0;
KERNEL(branch_per_wave) {
  if (get_sub_group_id() < n)
    write_pipe(p, in);
}

// CHECK: loop_on_result: barriers=0;
KERNEL(loop_on_result) {
  while (write_pipe(p, in) == 0)
    ++in;
}

// Memory can change between one wave's load and another's.
// CHECK: loaded_condition: barriers=0;
KERNEL(loaded_condition) {
  if (*(volatile global int *)in)
    write_pipe(p, in);
}

// CHECK: own_counts: barriers=0;
KERNEL(own_counts) {
  *in = is_valid_reserve_id(reserve_write_pipe(p, get_local_id(0)));
}
