// The first half of a summed-area table: each group scans one row of an image,
// a tile at a time, and carries the total from tile to tile.
//
// bench: global 256,16
// bench: local 256,1
// bench: buffer u8 16384 fill=0..255
// bench: buffer u32 16000
// bench: value u32 1000
// bench: value u32 1024

kernel void row_prefix_sum(global const uchar *image, global uint *sums, uint width, uint pitch) {
  size_t row = get_global_id(1);
  uint tile = get_local_size(0), carry = 0;
  for (uint start = 0; start < width; start += tile) {
    uint x = start + get_local_id(0);
    uint pixel = x < width ? image[row * pitch + x] : 0;
    uint sum = carry + work_group_scan_inclusive_add(pixel);
    if (x < width)
      sums[row * width + x] = sum;
    carry = work_group_broadcast(sum, tile - 1, 0);
  }
}
