// Light culling for tiled shading: each group finds the depth range of its
// tile, then lists the lights that reach into it.
//
// bench: global 64,64
// bench: local 16,16
// bench: barriers 4
// bench: buffer f32 4096 fill=10..20
// bench: buffer f32x2,f32,f32 600 fill=0..64,0..30,1..8
// bench: value u32 600
// bench: buffer u32 4096 order=any
// bench: buffer u32 16

#define TILE 16
#define MAX_LIGHTS 256

typedef struct { float x, y, depth, radius; } Light;

static bool overlaps(float centre, float radius, float low, float high) {
  return centre + radius >= low && centre - radius <= high;
}

__attribute__((reqd_work_group_size(TILE, TILE, 1)))
kernel void light_culling(global const float *depths, global const Light *lights, uint light_count,
                          global uint *tile_lights, global uint *tile_counts) {
  local uint count;
  uint item = get_local_linear_id();
  if (item == 0)
    count = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  float depth = depths[get_global_id(1) * get_global_size(0) + get_global_id(0)];
  float nearest = work_group_reduce_min(depth), farthest = work_group_reduce_max(depth);
  float left = (uint)get_group_id(0) * TILE, top = (uint)get_group_id(1) * TILE;
  uint tile = get_group_id(1) * get_num_groups(0) + get_group_id(0);

  for (uint i = item; i < light_count; i += TILE * TILE) {
    Light light = lights[i];
    if (overlaps(light.x, light.radius, left, left + TILE) &&
        overlaps(light.y, light.radius, top, top + TILE) &&
        overlaps(light.depth, light.radius, nearest, farthest)) {
      uint slot = atomic_inc(&count);
      if (slot < MAX_LIGHTS)
        tile_lights[tile * MAX_LIGHTS + slot] = i;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item == 0)
    tile_counts[tile] = count < MAX_LIGHTS ? count : MAX_LIGHTS;
}
