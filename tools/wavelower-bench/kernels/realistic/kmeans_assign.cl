// One step of k-means on colours: moves each pixel to its nearest centre, and
// adds up each cluster in local memory before it touches the global sums.
//
// bench: global 4096
// bench: local 256
// bench: barriers 3
// bench: buffer u8x4 4000 fill=0..255
// bench: value u32 4000
// bench: buffer i32x4 16 fill=0..255
// bench: buffer u8 4000 fill=0..15
// bench: buffer u32 64
// bench: buffer u32 1

#define CLUSTERS 16

kernel void kmeans_assign(global const uchar4 *pixels, uint pixel_count, constant int4 *centres,
                          global uchar *labels, global uint *sums, global uint *moved) {
  local uint partial[CLUSTERS * 4]; // Red, green, blue and the number of pixels.
  for (uint k = get_local_id(0); k < CLUSTERS * 4; k += get_local_size(0))
    partial[k] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  size_t i = get_global_id(0);
  uint has_moved = 0;
  if (i < pixel_count) {
    int3 colour = (int3)(pixels[i].x, pixels[i].y, pixels[i].z);
    uint best = 0, best_distance = UINT_MAX;
    for (uint cluster = 0; cluster < CLUSTERS; cluster++) {
      int3 d = colour - centres[cluster].xyz;
      uint squared = d.x * d.x + d.y * d.y + d.z * d.z;
      if (squared < best_distance) {
        best_distance = squared;
        best = cluster;
      }
    }
    has_moved = labels[i] != best;
    labels[i] = best;
    atomic_add(&partial[best * 4], colour.x);
    atomic_add(&partial[best * 4 + 1], colour.y);
    atomic_add(&partial[best * 4 + 2], colour.z);
    atomic_inc(&partial[best * 4 + 3]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint k = get_local_id(0); k < CLUSTERS * 4; k += get_local_size(0))
    atomic_add(&sums[k], partial[k]);
  uint moved_here = work_group_reduce_add(has_moved);
  if (get_local_id(0) == 0)
    atomic_add(moved, moved_here);
}
