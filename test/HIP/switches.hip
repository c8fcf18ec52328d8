// A user can keep the plugin from one kernel or from a whole compile, let it
// combine float atomics, and ask what it did.
//
// REQUIRES: hip
// DEFINE: %{compile} = %{hip-gfx90a} -w -O3 -S %s -o - -fpass-plugin=%plugin
// DEFINE: %{option} = -fplugin=%plugin -Xclang -mllvm -Xclang
//
// RUN: %{compile} -Rpass=wave-lower -Rpass-missed=wave-lower 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK < %t
// RUN: %{compile} %{option} -wave-lower-combine-float-atomics -Rpass=wave-lower 2>&1 > %t \
// RUN:   | FileCheck %s --check-prefix=FLOATS
//
// RUN: %{compile} -cuid=same %{option} -wave-lower-idioms=false > %t.off
// RUN: %{hip-gfx90a} -w -O3 -S %s -o - -cuid=same | diff - %t.off

#include <hip/hip_runtime.h>

__device__ inline void add_neighbour(float *data) {
  data[threadIdx.x] += __shfl_xor(data[threadIdx.x], 1);
}

// CHECK-LABEL: {{^}}rewritten:
// CHECK-NOT: ds_bpermute
// CHECK: quad_perm:[1,0,3,2]
// CHECK-NOT: ds_bpermute
// REMARK-DAG: remark: shuffle rewritten as
extern "C" __global__ void rewritten(float *data) { add_neighbour(data); }

// CHECK-LABEL: {{^}}exempt:
// CHECK: ds_bpermute
extern "C" __global__ __attribute__((annotate("wavelower-no-idioms"))) void exempt(float *data) {
  add_neighbour(data);
}

// CHECK-LABEL: {{^}}gather:
// CHECK: ds_bpermute
// REMARK-DAG: remark: shuffle left as it is: its source lane is not known
extern "C" __global__ void gather(int *data) {
  data[threadIdx.x] = __shfl(data[threadIdx.x], data[threadIdx.x]);
}

// REMARK-DAG: remark: atomic update left as it is: {{.*}}combine-float-atomics
// FLOATS: remark: atomic update rewritten as
extern "C" __global__ void float_total(const float *data, float *total) {
  __hip_atomic_fetch_add(total, data[threadIdx.x], __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}
