// A block vote becomes a ballot and an atomic, and stays a barrier for all
// memory. Where the library's code is kept, a remark says why.
// REQUIRES: hip
// DEFINE: %{compile} = %{hip-gfx90a} -w -O3 -S -emit-llvm %s -fplugin=%plugin -fpass-plugin=%plugin
// RUN: %{compile} -o %t.ll
// RUN: %{compile} -Rpass-missed=wave-lower -o /dev/null 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: FileCheck %s --implicit-check-not='wavelower.{{scaffold|stand-in|fallback}}' < %t.ll
// RUN: %{compile} -Xclang -mllvm -Xclang -wave-lower-idioms=false -o - \
// RUN:   | FileCheck %s --check-prefix=OFF --implicit-check-not=wavelower.scratch
// OFF: @__scratch_lds

#include <hip/hip_runtime.h>

// CHECK: @wavelower.scratch = internal {{.*}} [4 x i8]

// CHECK-LABEL: define {{.*}} @count(
// CHECK-NOT: dpp
// CHECK: @llvm.amdgcn.ballot
// CHECK-NOT: dpp
// CHECK: atomicrmw add ptr addrspace(3)
// CHECK: fence syncscope("workgroup") release{{$}}
// CHECK-NEXT: @llvm.amdgcn.s.barrier
// CHECK-NEXT: fence syncscope("workgroup") acquire{{$}}
// CHECK-NOT: @llvm.amdgcn.s.barrier
// CHECK: ret void
extern "C" __global__ void count(int *Data) {
  Data[threadIdx.x] = __syncthreads_count(Data[threadIdx.x]);
}

// CHECK-LABEL: define {{.*}} @some_threads(
// CHECK: @__scratch_lds
// REMARK-DAG: keeps the library's code: some threads of the block may not reach
extern "C" __global__ void some_threads(int *Data) {
  if (Data[threadIdx.x] >= 0)
    Data[threadIdx.x] = __syncthreads_count(Data[threadIdx.x]);
}

// CHECK-LABEL: define {{.*}} @float_loop(
// CHECK: @__scratch_lds
// REMARK-DAG: :[[@LINE+2]]:{{.*}}keeps the library's code: it is in a loop of a kernel with float
extern "C" __global__ void float_loop(float *Data) {
  while (__syncthreads_or(Data[threadIdx.x] > 1))
    Data[threadIdx.x] *= 0.7f;
}
