// Collectives as people spell them out, for groups of `size` work-items.
// size-known/ passes a constant and an array, and size-unknown/ passes
// get_local_size(0) and a `local` argument.

static void halving_int_sum(global const int *in, global int *out,
                            local int *sums, uint size) {
  uint me = get_local_id(0);
  sums[me] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint step = size / 2; step > 0; step >>= 1) {
    if (me < step)
      sums[me] += sums[me + step];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (me == 0)
    out[get_group_id(0)] = sums[0];
}

static void halving_float_sum(global const float *in, global float *out,
                              local float *sums, uint size) {
  uint me = get_local_id(0);
  sums[me] = in[get_global_id(0)];
  for (uint step = size / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < step)
      sums[me] += sums[me + step];
  }
  if (me == 0)
    out[get_group_id(0)] = sums[0];
}

static void halving_arg_min(global const float *in, global uint *out,
                            local float *values, local uint *indices,
                            uint size) {
  uint me = get_local_id(0);
  values[me] = in[get_global_id(0)];
  indices[me] = get_global_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint step = size / 2; step > 0; step >>= 1) {
    if (me < step && values[me + step] < values[me]) {
      values[me] = values[me + step];
      indices[me] = indices[me + step];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (me == 0)
    out[get_group_id(0)] = indices[0];
}

static void doubling_float_sum(global const float *in, global float *out,
                               local float *sums, uint size) {
  uint me = get_local_id(0);
  sums[me] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint step = 1; step < size; step *= 2) {
    if (me % (2 * step) == 0)
      sums[me] += sums[me + step];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (me == 0)
    out[get_group_id(0)] = sums[0];
}

#define HILLIS_STEELE(T)                                                       \
  static void hillis_steele_##T(global const T *in, global T *out,             \
                                local T *sums, uint size) {                    \
    uint me = get_local_id(0);                                                 \
    sums[me] = in[get_global_id(0)];                                           \
    barrier(CLK_LOCAL_MEM_FENCE);                                              \
    for (uint step = 1; step < size; step *= 2) {                              \
      T before = me >= step ? sums[me - step] : 0;                             \
      barrier(CLK_LOCAL_MEM_FENCE);                                            \
      sums[me] += before;                                                      \
      barrier(CLK_LOCAL_MEM_FENCE);                                            \
    }                                                                          \
    out[get_global_id(0)] = sums[me];                                          \
  }
HILLIS_STEELE(int)
HILLIS_STEELE(float)

// `sums` has two halves of `size` cells.
static void double_buffered(global const int *in, global int *out,
                            local int *sums, uint size) {
  uint me = get_local_id(0), from = 0, to = size;
  sums[me] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint step = 1; step < size; step *= 2) {
    if (me >= step)
      sums[to + me] = sums[from + me] + sums[from + me - step];
    else
      sums[to + me] = sums[from + me];
    barrier(CLK_LOCAL_MEM_FENCE);
    from = to;
    to = size - to;
  }
  out[get_global_id(0)] = sums[from + me];
}

// An exclusive scan of two elements for each work-item.
static void blelloch(global const int *in, global int *out, local int *sums,
                     uint size) {
  uint me = get_local_id(0), step = 1;
  sums[2 * me] = in[2 * get_global_id(0)];
  sums[2 * me + 1] = in[2 * get_global_id(0) + 1];
  for (uint active = size; active > 0; active >>= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < active)
      sums[step * (2 * me + 2) - 1] += sums[step * (2 * me + 1) - 1];
    step *= 2;
  }
  if (me == 0)
    sums[2 * size - 1] = 0;
  for (uint active = 1; active <= size; active *= 2) {
    step >>= 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < active) {
      uint left = step * (2 * me + 1) - 1, right = left + step;
      int kept = sums[left];
      sums[left] = sums[right];
      sums[right] += kept;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[2 * get_global_id(0)] = sums[2 * me];
  out[2 * get_global_id(0) + 1] = sums[2 * me + 1];
}

// Each element's distance from its group's first.
static void publish_first(global const int *in, global int *out,
                          local int *first) {
  int value = in[get_global_id(0)];
  if (get_local_id(0) == 0)
    *first = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = value - *first;
}
