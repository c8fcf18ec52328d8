// A group's id and size are asked for in a divergent branch and after it. If the
// two copies met in a phi, they would take VGPRs and vector loads.

// RUN: %wavecl -mcpu=gfx90a -O3 -S %s -o - | FileCheck %s

// CHECK-LABEL: {{^}}k:
// CHECK-NOT: global_load
// CHECK: s_endpgm
kernel void k(global uint *out, uint size) {
  local uint tile[64];
  for (uint i = get_local_id(0); i < 64; i += get_local_size(0))
    tile[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_global_id(0) < size)
    atomic_inc(&tile[get_global_id(0) % 64]);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = get_local_id(0); i < 64; i += get_local_size(0))
    out[i] = tile[i];
}
