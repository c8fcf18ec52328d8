// Ours and the library's builtins in one kernel.
kernel void k(global float *data, write_only pipe float p) {
  size_t i = get_global_id(0) - get_global_offset(0);
  float length = rint(hypot(3 * data[i], 4 * data[i]));
  data[i] = work_group_reduce_add(length) + get_work_dim() + get_global_offset(0);
  if (i == 3)
    write_pipe(p, &length);
}
