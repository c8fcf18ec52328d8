// Each shuffle becomes the cheapest move that is exact in the lanes that are read.
// REQUIRES: hip
// RUN: %{hip-gfx90a} -O3 -w -fpass-plugin=%plugin -S %s -o - | FileCheck %s --check-prefixes=CHECK,GFX9
// RUN: %{hip-gfx1100} -O3 -w -fpass-plugin=%plugin -S %s -o - | FileCheck %s --check-prefixes=CHECK,GFX11

#include <hip/hip_runtime.h>

#define KERNEL(name, T) extern "C" __global__ void name(T *cells, int n)
#define OWN cells[threadIdx.x]

// CHECK-LABEL: {{^}}butterfly:
// CHECK-NOT: v_mbcnt
// GFX9: ds_swizzle_b32 {{.*}}swizzle(SWAP,16)
// GFX11: v_permlanex16_b32
// CHECK: v_add_f32_dpp {{.*}} row_ror:8
// GFX9: v_mov_b32_dpp {{.*}} bank_mask:0xf bound_ctrl:1
// GFX9: v_mov_b32_dpp {{.*}} bank_mask:0xa bound_ctrl:1
// GFX11: v_add_f32_dpp {{.*}} row_xmask:4
// CHECK: v_add_f32_dpp {{.*}} quad_perm:[2,3,0,1] {{.*}} bound_ctrl:1
// CHECK: v_add_f32_dpp {{.*}} quad_perm:[1,0,3,2] {{.*}} bound_ctrl:1
// CHECK-NOT: ds_bpermute
KERNEL(butterfly, float) {
  float sum = OWN;
  for (int mask = 16; mask; mask /= 2)
    sum += __shfl_xor(sum, mask, 32);
  OWN = sum;
}

// How the source is written does not matter.
// CHECK-LABEL: {{^}}mirror:
// CHECK: row_half_mirror
// CHECK-NOT: ds_bpermute
KERNEL(mirror, float) { OWN = __shfl(OWN, 7 - __lane_id() % 8, 8); }

// CHECK-LABEL: {{^}}first_lane:
// CHECK: v_readlane_b32 {{.*}}, 0
KERNEL(first_lane, float) { OWN = __shfl(OWN, 0); }

// Here lane 0 may be absent, and then the others get 0.
// CHECK-LABEL: {{^}}first_lane_in_a_branch:
// CHECK-NOT: v_readlane
// CHECK: ds_{{bpermute|swizzle}}
KERNEL(first_lane_in_a_branch, float) {
  if (OWN > 0)
    OWN = __shfl(OWN, 0);
}

// The lane's own number needs no test.
// CHECK-LABEL: {{^}}read_by_lane_0:
// CHECK-NOT: {{ds_bpermute|s_cbranch_vcc|s_cbranch_scc}}
// CHECK: row_shl:8
// CHECK-NOT: ds_bpermute
KERNEL(read_by_lane_0, float) {
  float sum = OWN;
  for (int offset = 8; offset; offset /= 2)
    sum += __shfl_down(sum, offset);
  if (__lane_id() == 0)
    OWN = sum;
}

// CHECK-LABEL: {{^}}read_by_thread_0:
// CHECK: v_mbcnt_lo
// CHECK: s_cbranch_{{vcc|scc}}
// CHECK-DAG: v_add_f32_dpp {{.*}} row_shl:8
// CHECK-DAG: ds_bpermute_b32 {{.*}} offset:32
KERNEL(read_by_thread_0, float) {
  float sum = OWN;
  for (int offset = warpSize / 2; offset; offset /= 2)
    sum += __shfl_down(sum, offset);
  if (threadIdx.x % warpSize == 0)
    OWN = sum;
}

// CHECK-LABEL: {{^}}scan:
// CHECK: v_add{{(_nc)?}}_u32_dpp {{.*}} row_shr:1
// CHECK: v_add{{(_nc)?}}_u32_dpp {{.*}} row_shr:8
// GFX9: v_add_u32_dpp {{.*}} row_bcast:31
// CHECK-NOT: ds_bpermute
KERNEL(scan, int) {
  int sum = OWN;
  for (int offset = 1; offset < warpSize; offset *= 2)
    if (int below = __shfl_up(sum, offset); __lane_id() >= offset)
      sum += below;
  OWN = sum;
}

// CHECK-LABEL: {{^}}count:
// CHECK: s_bcnt1
KERNEL(count, int) {
  int sum = OWN > n;
  for (int mask = warpSize / 2; mask; mask /= 2)
    sum += __shfl_xor(sum, mask);
  OWN = sum;
}

// CHECK-LABEL: {{^}}up_to_the_block_size:
// GFX9: s_cmp_{{eq|lg}}_u32 s{{[0-9]+}}, 64
// GFX11: s_cmp_{{eq|lg}}_u32 s{{[0-9]+}}, 32
// CHECK-NOT: v_cmp_ne_u32
// CHECK: v_add_f32_dpp {{.*}} row_shl:8
KERNEL(up_to_the_block_size, float) {
  float sum = OWN;
  for (int offset = blockDim.x / 2; offset; offset /= 2)
    sum += __shfl_down(sum, offset);
  if (threadIdx.x == 0)
    OWN = sum;
}

// Hardware would apply the move to the other operand of a reversed subtraction.
// CHECK-LABEL: {{^}}difference:
// CHECK: v_mov_b32_dpp
// CHECK-NOT: v_sub{{.*}}_dpp
// CHECK: s_endpgm
KERNEL(difference, int) { OWN -= __shfl_xor(OWN, 1); }

// The indices are worked out once, so a test in each round would cost more than it saves.
// CHECK-LABEL: {{^}}in_a_loop:
// CHECK-NOT: row_shl:8
// CHECK: .Lfunc_end
KERNEL(in_a_loop, float) {
  for (int row = 0; row < n; ++row, cells += 1024) {
    float sum = OWN;
    for (int offset = warpSize / 2; offset; offset /= 2)
      sum += __shfl_down(sum, offset);
    if (threadIdx.x % warpSize == 0)
      OWN = sum;
  }
}

// The sum has sunk into the branch, where it could not take in the last move.
// CHECK-LABEL: {{^}}last_step:
// CHECK-NOT: v_mov_b32_dpp
// CHECK: v_add_f32_dpp {{.*}} quad_perm:[1,0,3,2]
KERNEL(last_step, float) {
  float sum = OWN + __shfl_xor(OWN, 1);
  if (n)
    OWN = sum;
}

// Only the copy for a wave with a NaN quiets what it moves.
// CHECK-LABEL: {{^}}largest:
// CHECK-DAG: v_cmp_u_f32
// CHECK-DAG: v_max_f32_dpp {{.*}} row_ror:8
// CHECK-DAG: v_max_f32_dpp {{.*}} quad_perm:[1,0,3,2]
// CHECK: s_cbranch_vcc
KERNEL(largest, float) {
  float largest = fabsf(OWN);
  for (int mask = 16; mask; mask /= 2)
    largest = fmaxf(largest, __shfl_xor(largest, mask, 32));
  OWN = largest;
}

// In a block of any shape, the low bits of a thread's rank are its lane's number.
// CHECK-LABEL: {{^}}read_by_rank_0:
// CHECK-NOT: {{ds_bpermute|s_cbranch_vcc|s_cbranch_scc}}
// CHECK: row_shl:8
// CHECK-NOT: ds_bpermute
// CHECK: .Lfunc_end
KERNEL(read_by_rank_0, float) {
  float sum = OWN;
  for (int offset = 8; offset; offset /= 2)
    sum += __shfl_down(sum, offset, 16);
  if ((threadIdx.z * blockDim.y * blockDim.x + threadIdx.y * blockDim.x + threadIdx.x) % 16 == 0)
    OWN = sum;
}

// A kernel that reads the length of a row anyway tests that, and not each lane's id.
// CHECK-LABEL: {{^}}rows_of_whole_waves:
// CHECK-NOT: v_cmp_ne_u32
// CHECK: s_and_b32 s{{[0-9]+}}, s{{[0-9]+}}, {{31|63}}
// CHECK-NOT: v_cmp_ne_u32
// CHECK: row_shl:8
KERNEL(rows_of_whole_waves, float) {
  float sum = cells[blockIdx.x * blockDim.x + threadIdx.x];
  for (int offset = warpSize / 2; offset; offset /= 2)
    sum += __shfl_down(sum, offset);
  if (threadIdx.x % warpSize == 0)
    OWN = sum;
}
