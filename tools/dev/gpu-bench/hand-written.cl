// Collectives as people spell them out. The file is built with the rewrite and without it.

#define TREE_SUM(T)                                                            \
  sums[me] = value;                                                            \
  barrier(CLK_LOCAL_MEM_FENCE);                                                \
  for (uint step = size / 2; step > 0; step >>= 1) {                           \
    if (me < step)                                                             \
      sums[me] += sums[me + step];                                             \
    barrier(CLK_LOCAL_MEM_FENCE);                                              \
  }                                                                            \
  total += sums[0];                                                            \
  barrier(CLK_LOCAL_MEM_FENCE);

#define SCAN(T)                                                                \
  sums[me] = value;                                                            \
  barrier(CLK_LOCAL_MEM_FENCE);                                                \
  for (uint step = 1; step < size; step *= 2) {                                \
    T before = me >= step ? sums[me - step] : 0;                               \
    barrier(CLK_LOCAL_MEM_FENCE);                                              \
    sums[me] += before;                                                        \
    barrier(CLK_LOCAL_MEM_FENCE);                                              \
  }                                                                            \
  total += sums[me];

// Operands differ by work-item and round, so a wrong partner shows. The floats
// use all their bits, so another order of a sum shows too.
#define NEXT_uint ((seed + round) * 0x9e3779b1 >> 9)
#define NEXT_float (as_float(0x3f800000 | NEXT_uint) - 1.5f)

#define IN_A_LOOP(T, SIZE, COLLECTIVE)                                         \
  uint me = get_local_id(0), size = SIZE, seed = data[get_global_id(0)];       \
  T total = 0;                                                                 \
  for (uint round = 0; round < 1000; round++) {                                \
    T value = NEXT_##T;                                                        \
    COLLECTIVE(T)                                                              \
  }                                                                            \
  data[get_global_id(0)] = as_uint(total);

#define KERNELS(NAME, T, COLLECTIVE)                                           \
  __attribute__((reqd_work_group_size(256, 1, 1)))                             \
  kernel void NAME##_256(global uint *data) {                                  \
    local T sums[256];                                                         \
    IN_A_LOOP(T, 256, COLLECTIVE)                                              \
  }                                                                            \
  kernel void NAME##_unstated(global uint *data, local T *sums) {              \
    IN_A_LOOP(T, get_local_size(0), COLLECTIVE)                                \
  }

KERNELS(tree_int, uint, TREE_SUM)
KERNELS(tree_float, float, TREE_SUM)
KERNELS(scan_int, uint, SCAN)
KERNELS(scan_float, float, SCAN)
