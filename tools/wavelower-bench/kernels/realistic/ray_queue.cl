// The intersection stage of a wavefront path tracer. It takes rays from one
// queue and sorts them into a queue of hits and a queue of misses.
//
// bench: global 2048
// bench: local 256
// bench: barriers 0
// bench: pipe f32x3,f32x3,u32,u32 3000 packets=2500 laps=3 fill=-4..4,-1..1,index,0..4
// bench: buffer f32x3,f32 8 fill=-6..6,1..2
// bench: value u32 8
// bench: pipe f32x3,u32,u32,u32 3000 laps=2 tolerance=1e-3
// bench: pipe u32 3000 laps=1

#define MAX_BOUNCES 4

typedef struct { float x, y, z; } Vector;
typedef struct { Vector origin, direction; uint pixel, bounces; } Ray;
typedef struct { Vector point; uint sphere, pixel, bounces; } Hit;

static float3 unpack(Vector v) { return (float3)(v.x, v.y, v.z); }

kernel void ray_queue(read_only pipe Ray rays, global const float4 *spheres, uint sphere_count,
                      write_only pipe Hit hits, write_only pipe uint missed_pixels) {
  Ray ray;
  if (read_pipe(rays, &ray) != 0 || ray.bounces >= MAX_BOUNCES)
    return;
  float3 origin = unpack(ray.origin), direction = unpack(ray.direction);
  direction *= rsqrt(dot(direction, direction));

  float nearest = INFINITY;
  uint nearest_sphere = 0;
  for (uint i = 0; i < sphere_count; i++) {
    float3 to_centre = spheres[i].xyz - origin;
    float along = dot(to_centre, direction);
    float reach = spheres[i].w * spheres[i].w - dot(to_centre, to_centre) + along * along;
    if (reach < 0)
      continue;
    float entry = along - sqrt(reach);
    if (entry > 0 && entry < nearest) {
      nearest = entry;
      nearest_sphere = i;
    }
  }

  if (nearest == INFINITY) {
    write_pipe(missed_pixels, &ray.pixel);
    return;
  }
  float3 point = origin + nearest * direction;
  Hit hit = {{point.x, point.y, point.z}, nearest_sphere, ray.pixel, ray.bounces + 1};
  write_pipe(hits, &hit);
}
