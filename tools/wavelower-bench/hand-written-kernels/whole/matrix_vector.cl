// A matrix times a vector, one group to a row. Products feed the tree.
//
// bench: global 1024
// bench: local 128
// bench: buffer f32 8000 fill=-1..1
// bench: buffer f32 1000 fill=-1..1
// bench: buffer f32 8
// bench: value u32 1000
// bench: lds 512

kernel void matrix_vector(global const float *matrix, global const float *vector,
                          global float *product, uint columns, local float *sums) {
  global const float *row = matrix + get_group_id(0) * columns;
  uint me = get_local_id(0);

  float sum = 0;
  for (uint i = me; i < columns; i += get_local_size(0))
    sum += row[i] * vector[i];
  sums[me] = sum;
  for (uint step = get_local_size(0) / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < step)
      sums[me] += sums[me + step];
  }
  if (me == 0)
    product[get_group_id(0)] = sums[0];
}
