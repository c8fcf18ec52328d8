// The local phase of a radix sort: each group sorts its tile by one digit, a
// bit at a time, and counts its digits for the scatter that follows.
//
// bench: global 4096
// bench: local 256
// bench: buffer u32 4096 fill=0..4294967295
// bench: buffer u32 4096
// bench: buffer u32 256
// bench: value u32 8

#define TILE 256
#define DIGIT_BITS 4
#define DIGITS (1 << DIGIT_BITS)

__attribute__((reqd_work_group_size(TILE, 1, 1)))
kernel void radix_sort_pass(global const uint *keys, global uint *sorted,
                            global uint *digit_counts, uint shift) {
  local uint tile[TILE], counts[DIGITS];
  uint item = get_local_id(0), key = keys[get_global_id(0)];
  if (item < DIGITS)
    counts[item] = 0;

  for (uint bit = 0; bit < DIGIT_BITS; bit++) {
    uint is_zero = !(key >> (shift + bit) & 1);
    uint zeros_before = work_group_scan_exclusive_add(is_zero);
    uint zeros = work_group_broadcast(zeros_before + is_zero, TILE - 1);
    tile[is_zero ? zeros_before : zeros + item - zeros_before] = key;
    barrier(CLK_LOCAL_MEM_FENCE);
    key = tile[item];
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  sorted[get_global_id(0)] = key;
  atomic_inc(&counts[key >> shift & (DIGITS - 1)]);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item < DIGITS)
    digit_counts[item * get_num_groups(0) + get_group_id(0)] = counts[item];
}
