// The softmax of each row of a matrix, one group to a row.
//
// bench: global 4096
// bench: local 256
// bench: barriers 2
// bench: buffer f32 16000 fill=-8..8
// bench: buffer f32 16000 tolerance=1e-7
// bench: value u32 1000

kernel void softmax(global const float *logits, global float *probabilities, uint columns) {
  global const float *in = logits + get_group_id(0) * columns;
  global float *out = probabilities + get_group_id(0) * columns;
  uint first = get_local_id(0), step = get_local_size(0);

  float largest = -INFINITY;
  for (uint i = first; i < columns; i += step)
    largest = fmax(largest, in[i]);
  largest = work_group_reduce_max(largest);

  float sum = 0;
  for (uint i = first; i < columns; i += step)
    sum += out[i] = exp(in[i] - largest);
  float scale = 1 / work_group_reduce_add(sum);

  for (uint i = first; i < columns; i += step)
    out[i] *= scale;
}
