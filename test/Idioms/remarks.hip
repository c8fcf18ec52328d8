// Remarks say what was rewritten, and what stood in the way.
// REQUIRES: hip
// DEFINE: %{compile} = %{hip-gfx90a} -O3 -w -fpass-plugin=%plugin -S %s -o /dev/null \
// DEFINE:   -Rpass=wave-lower -Rpass-missed=wave-lower -fno-caret-diagnostics
// RUN: %{compile} 2>&1 | FileCheck %s --implicit-check-not=remark:
// RUN: %{compile} -O0 2>&1 | count 0

#include <hip/hip_runtime.h>

#define OWN cells[threadIdx.x]

// CHECK: remarks.hip:[[@LINE+1]]:{{[0-9]+}}: remark: shuffle rewritten as a DPP move [
__global__ void neighbour(float *cells) { OWN = __shfl_xor(OWN, 1); }

// CHECK: remark: shuffle left as it is: its source lane is not known at compile time
__global__ void gather(float *cells, int lane) { OWN = __shfl(OWN, lane); }

// CHECK: remark: shuffle left as it is: no cheaper move is exact for the lanes that are read
__global__ void stride(float *cells) { OWN = __shfl(OWN, __lane_id() * 3); }

// CHECK: remark: ladder of shuffles rewritten as a reduction by DPP, after a test for a full wave
__global__ void largest(int *cells) {
  int most = OWN;
  for (int mask = 32; mask; mask /= 2)
    most = max(most, __shfl_xor(most, mask));
  OWN = most;
}

// CHECK: remark: atomic update rewritten as one for each wave
__global__ void total(int *cells) { atomicAdd(cells, OWN); }

// CHECK: remark: atomic update left as it is: its address may differ from lane to lane
__global__ void histogram(int *cells) { atomicAdd(&cells[OWN], OWN); }

// CHECK: remark: atomic update left as it is: its operand is uniform
__global__ void counter(int *cells) { atomicAdd(cells, 1); }

// CHECK: remark: atomic update left as it is: a float sum would round differently
__global__ void float_total(float *cells) { atomicAdd(cells, OWN); }

__global__ __attribute__((annotate("wavelower-no-idioms"))) void exempt(int *cells) {
  atomicAdd(cells, __shfl_xor(OWN, 1));
}
