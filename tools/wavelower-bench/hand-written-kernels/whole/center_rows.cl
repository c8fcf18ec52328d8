// Takes each row's mean from it, and finds its variance: two trees on one array.
//
// bench: global 1024
// bench: local 256
// bench: buffer f32 4000 fill=-8..8
// bench: buffer f32 4
// bench: value u32 1000

#define SIZE 256

static float group_sum(float value, local float *sums) {
  uint me = get_local_id(0);
  sums[me] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint step = SIZE / 2; step > 0; step >>= 1) {
    if (me < step)
      sums[me] += sums[me + step];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  float total = sums[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  return total;
}

__attribute__((reqd_work_group_size(SIZE, 1, 1)))
kernel void center_rows(global float *matrix, global float *variances, uint columns) {
  local float sums[SIZE];
  global float *row = matrix + get_group_id(0) * columns;

  float sum = 0;
  for (uint i = get_local_id(0); i < columns; i += SIZE)
    sum += row[i];
  float mean = group_sum(sum, sums) / columns;

  float squares = 0;
  for (uint i = get_local_id(0); i < columns; i += SIZE) {
    row[i] -= mean;
    squares += row[i] * row[i];
  }
  squares = group_sum(squares, sums);
  if (get_local_id(0) == 0)
    variances[get_group_id(0)] = squares / columns;
}
