// The WaveLower side of each timing. baselines.cu has the other side.

#define GROUP(SIZE) __attribute__((reqd_work_group_size(SIZE, 1, 1)))

GROUP(256) kernel void pipe_write(write_only pipe uint p, global uint *data) {
  uint packet = data[get_global_id(0)];
  write_pipe(p, &packet);
}

GROUP(256) kernel void pipe_read(read_only pipe uint p, global uint *data) {
  uint packet;
  if (read_pipe(p, &packet) == 0)
    data[get_global_id(0)] = packet;
}

// Each round's operand differs, and stays small enough for exact float sums.
#define IN_A_LOOP(NAME, T, COLLECTIVE)                                         \
  kernel void NAME(global uint *data) {                                        \
    uint seed = data[get_global_id(0)];                                        \
    T sum = 0;                                                                 \
    _Pragma("unroll 4") for (uint round = 0; round < 1000; round++) {          \
      T value = (seed + round) & 15;                                           \
      sum += COLLECTIVE;                                                       \
    }                                                                          \
    data[get_global_id(0)] = sum;                                              \
  }

#define FOLDS(T, SIZE, ATTRIBUTE)                                              \
  ATTRIBUTE IN_A_LOOP(reduce_##T##_##SIZE, T, work_group_reduce_add(value))    \
  ATTRIBUTE IN_A_LOOP(scan_##T##_##SIZE, T, work_group_scan_inclusive_add(value))

#define FOR_EACH_SIZE(T)                                                       \
  FOLDS(T, 64, GROUP(64))                                                      \
  FOLDS(T, 128, GROUP(128))                                                    \
  FOLDS(T, 256, GROUP(256))                                                    \
  FOLDS(T, 512, GROUP(512))                                                    \
  FOLDS(T, 1024, GROUP(1024))                                                  \
  FOLDS(T, unstated, )

FOR_EACH_SIZE(int)
FOR_EACH_SIZE(float)
FOR_EACH_SIZE(long)
FOR_EACH_SIZE(double)

GROUP(256) IN_A_LOOP(broadcast_int, int, work_group_broadcast(value, round % 256))

GROUP(256) kernel void reduce_float_once(global uint *data) {
  data[get_global_id(0)] = work_group_reduce_add((float)(data[get_global_id(0)] & 15));
}
