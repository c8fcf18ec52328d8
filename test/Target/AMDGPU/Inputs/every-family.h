// Some of each family: in a kernel, in a loop, under divergence and in a helper
// that is not inlined.
__attribute__((noinline)) int helper(int x) {
  return work_group_scan_exclusive_max(x) + get_num_groups(1);
}

kernel void every_family(global int *p, write_only pipe int out, int n) {
  int x = atomic_add(p, get_global_id(0));
  for (int i = 0; i < n; ++i)
    x += work_group_broadcast(x, i) + work_group_any(x);
  if (x > 0) {
    x = sub_group_non_uniform_reduce_add(x) + sub_group_shuffle(x, x);
    write_pipe(out, &x);
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  *to_global(p) = helper(x) + is_valid_reserve_id(reserve_write_pipe(out, x));
}
