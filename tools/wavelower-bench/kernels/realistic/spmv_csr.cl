// A sparse matrix times a vector, one sub-group to a row.
//
// bench: global 4096
// bench: local 256
// bench: barriers 0
// bench: buffer u32 513 fill=sum:0..100
// bench: buffer u32 30000 fill=0..511
// bench: buffer f32 30000 fill=-1..1
// bench: buffer f32 512 fill=-1..1
// bench: buffer f32 512 tolerance=1e-5
// bench: value u32 512

#pragma OPENCL EXTENSION cl_khr_subgroups : enable

kernel void spmv_csr(global const uint *row_start, global const uint *columns,
                     global const float *values, global const float *x, global float *y,
                     uint rows) {
  uint first_row = get_group_id(0) * get_num_sub_groups() + get_sub_group_id();
  uint row_step = get_num_groups(0) * get_num_sub_groups();
  uint lane = get_sub_group_local_id();

  for (uint row = first_row; row < rows; row += row_step) {
    float sum = 0;
    for (uint i = row_start[row] + lane; i < row_start[row + 1]; i += get_sub_group_size())
      sum += values[i] * x[columns[i]];
    // Every lane stores. Under `if (lane == 0)`, clang 19 sinks the last step of
    // ROCm's wave32 reduction into the branch, where it loses half of the lanes.
    y[row] = sub_group_reduce_add(sum);
  }
}
