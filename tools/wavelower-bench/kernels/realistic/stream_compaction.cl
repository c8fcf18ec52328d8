// Keeps the samples inside a range, with their positions. Each work-item reads
// four, and each group takes its part of the output with one atomic.
//
// bench: global 4096
// bench: local 256
// bench: barriers 2
// bench: buffer f32 16000 fill=-1..1
// bench: value u32 16000
// bench: value f32 -0.25
// bench: value f32 0.5
// bench: buffer u32,f32 16000 order=any
// bench: buffer u32 1

#define PER_ITEM 4

typedef struct { uint position; float value; } Sample;

kernel void stream_compaction(global const float *in, uint size, float low, float high,
                              global Sample *out, global uint *out_size) {
  uint first = get_global_id(0) * PER_ITEM, kept = 0;
  float values[PER_ITEM];
  bool keep[PER_ITEM];
  for (uint k = 0; k < PER_ITEM; k++) {
    bool inside = first + k < size;
    values[k] = inside ? in[first + k] : 0;
    keep[k] = inside && values[k] >= low && values[k] < high;
    kept += keep[k];
  }

  uint end = work_group_scan_inclusive_add(kept);
  uint last = get_local_size(0) - 1, base = 0;
  if (get_local_id(0) == last)
    base = atomic_add(out_size, end);
  uint slot = work_group_broadcast(base, last) + end - kept;

  for (uint k = 0; k < PER_ITEM; k++)
    if (keep[k])
      out[slot++] = (Sample){first + k, values[k]};
}
