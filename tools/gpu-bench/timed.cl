// The WaveLower side of each timing. baselines.cu has the other side.

#define GROUP __attribute__((reqd_work_group_size(256, 1, 1)))

GROUP kernel void pipe_write(write_only pipe uint p, global uint *data) {
  uint packet = data[get_global_id(0)];
  write_pipe(p, &packet);
}

GROUP kernel void pipe_read(read_only pipe uint p, global uint *data) {
  uint packet;
  if (read_pipe(p, &packet) == 0)
    data[get_global_id(0)] = packet;
}

// Each round's operand differs, and stays small enough for exact float sums.
#define IN_A_LOOP(NAME, T, COLLECTIVE)                                         \
  GROUP kernel void NAME(global uint *data) {                                  \
    uint seed = data[get_global_id(0)];                                        \
    T sum = 0;                                                                 \
    _Pragma("unroll 4") for (uint round = 0; round < 1000; round++) {          \
      T value = (seed + round) & 15;                                           \
      sum += COLLECTIVE;                                                       \
    }                                                                          \
    data[get_global_id(0)] = sum;                                              \
  }

static float stored_by_first(volatile global uint *data, float total) {
  if (get_local_id(0) == 0)
    data[get_global_id(0)] = as_uint(total);
  return 0;
}

IN_A_LOOP(reduce_float_for_first, float,
          stored_by_first(data, work_group_reduce_add(value)))
IN_A_LOOP(reduce_int, int, work_group_reduce_add(value))
IN_A_LOOP(reduce_float, float, work_group_reduce_add(value))
IN_A_LOOP(scan_int, int, work_group_scan_inclusive_add(value))
IN_A_LOOP(scan_float, float, work_group_scan_inclusive_add(value))
IN_A_LOOP(broadcast_int, int, work_group_broadcast(value, round % 256))
