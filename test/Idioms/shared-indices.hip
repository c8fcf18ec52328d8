// The versions that run if the same test fails work out an index once, where each lane is sure to
// have been through the first of them.
// REQUIRES: hip
// RUN: %{hip-gfx1100} -O3 -w -fpass-plugin=%plugin -fno-discard-value-names -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s

#include <hip/hip_runtime.h>

#define KERNEL(name) extern "C" __global__ void name(float *cells, float *sums, int n)

// The indices come before any branch, so that all the sums of a kernel have the same ones.
struct Tree {
  int indices[5];
  bool stores = threadIdx.x % 32 == 0;

  __device__ Tree() {
    for (int step = 0, lane = __lane_id(); step < 5; ++step) {
      int offset = 16 >> step;
      indices[step] = (lane + offset < 32 ? lane + offset : lane) * 4;
    }
  }

  __device__ __forceinline__ void sum(float value, float *to) const {
    for (int index : indices)
      value += __int_as_float(__builtin_amdgcn_ds_bpermute(index, __float_as_int(value)));
    if (stores)
      to[threadIdx.x / 32] = value;
  }
};

// The fast version supplies nothing.
// CHECK-LABEL: @in_turn(
// CHECK: [[INDEX:%wave.index[0-9]*]] = phi i32 {{.*}}[ poison, %wave.fast
// CHECK: {{^}}wave.general
// CHECK-NOT: select
// CHECK: @llvm.amdgcn.ds.bpermute(i32 [[INDEX]],
// CHECK-NOT: select
// CHECK: {{^}}wave.join
KERNEL(in_turn) {
  Tree tree;
  tree.sum(cells[threadIdx.x], sums);
  if (threadIdx.x < n)
    tree.sum(cells[threadIdx.x + n], sums + 32);
}

// The lanes that skip the first sum have no index from it.
// CHECK-LABEL: @first_skipped(
// CHECK-NOT: wave.index
// CHECK: {{^}}wave.general
// CHECK-NOT: wave.index
// CHECK: {{^}}wave.general
// CHECK-NOT: wave.index
KERNEL(first_skipped) {
  Tree tree;
  if (threadIdx.x < n)
    tree.sum(cells[threadIdx.x + 1], sums);
  tree.sum(cells[threadIdx.x + n], sums + 32);
}

// The lanes leave the loop at different times, and each keeps its indices.
// CHECK-LABEL: @around_a_loop(
// CHECK: [[INDEX:%wave.index[0-9]*]] = phi i32 {{.*}}[ poison, %wave.fast
// CHECK: {{^}}wave.general
// CHECK: @llvm.amdgcn.ds.bpermute(i32 [[INDEX]],
KERNEL(around_a_loop) {
  Tree tree;
  tree.sum(cells[threadIdx.x], sums);
  for (int lap = 0; lap < threadIdx.x % n; ++lap)
    cells[threadIdx.x] += cells[lap];
  tree.sum(cells[threadIdx.x + n], sums + 32);
}
