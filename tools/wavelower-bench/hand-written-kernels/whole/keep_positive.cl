// Each group packs its positive numbers, a tile at a time: a scan inside a loop.
//
// bench: global 1024
// bench: local 256
// bench: buffer i32 4096 fill=-100..100
// bench: buffer i32 4096
// bench: buffer u32 4
// bench: value u32 4
// bench: lds 1024

kernel void keep_positive(global const int *in, global int *out, global uint *counts, uint tiles,
                          local uint *ranks) {
  uint me = get_local_id(0), size = get_local_size(0);
  uint start = get_group_id(0) * tiles * size, kept = 0;

  for (uint tile = 0; tile < tiles; tile++) {
    int value = in[start + tile * size + me];
    ranks[me] = value > 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint step = 1; step < size; step <<= 1) {
      uint before = 0;
      if (me >= step)
        before = ranks[me - step];
      barrier(CLK_LOCAL_MEM_FENCE);
      ranks[me] += before;
      barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (value > 0)
      out[start + kept + ranks[me] - 1] = value;
    kept += ranks[size - 1];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (me == 0)
    counts[get_group_id(0)] = kept;
}
