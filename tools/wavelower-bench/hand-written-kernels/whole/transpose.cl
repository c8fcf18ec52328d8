// A tiled transpose. It has no network, and needs its barrier.
//
// bench: global 32,32
// bench: local 16,16
// bench: buffer f32 1024 fill=-1..1
// bench: buffer f32 1024
// bench: value u32 32

#define TILE 16

__attribute__((reqd_work_group_size(TILE, TILE, 1)))
kernel void transpose(global const float *in, global float *out, uint side) {
  local float tile[TILE][TILE + 1];
  uint x = get_local_id(0), y = get_local_id(1);
  uint left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;

  tile[y][x] = in[(top + y) * side + left + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[(left + y) * side + top + x] = tile[x][y];
}
