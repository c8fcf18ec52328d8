// A block's size is tested at run time, to pick the form of a fold.
// DEFINE: %{flags} = -O3 --offload-device-only -fpass-plugin=%plugin -S -emit-llvm %s -o -
// RUN: %barehip --offload-arch=gfx90a %{flags} | FileCheck %s --check-prefixes=CHECK,HIP
// RUN: %if llvm-22 %{ %barecuda --offload-arch=sm_80 %{flags} \
// RUN:   | FileCheck %s --check-prefixes=CHECK,CUDA %}

#include <wavelower/device.hpp>
using namespace wavelower;

struct dim3 {
  unsigned x, y, z;
};
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);
extern "C" int cudaConfigureCall(dim3, dim3, unsigned long = 0, void * = nullptr);

#ifdef __HIP__
#define X __builtin_amdgcn_workitem_id_x()
#else
#define X __nvvm_read_ptx_sreg_tid_x()
#endif
#define KERNEL extern "C" __attribute__((global)) void

// Two barriers where it rakes, and one for other blocks.
// CHECK-LABEL: define {{.*}} @alone(
// HIP-COUNT-3: call void @llvm.amdgcn.s.barrier
// HIP-NOT: call void @llvm.amdgcn.s.barrier
KERNEL alone(float *Data) { Data[X] = block::reduce(Data[X], plus{}); }

// Neighbours share one barrier instead.
// CHECK-LABEL: define {{.*}} @neighbours(
// HIP-COUNT-2: call void @llvm.amdgcn.s.barrier
// HIP-NOT: call void @llvm.amdgcn.s.barrier
KERNEL neighbours(float *Data) {
  float V = Data[X];
  Data[X] = block::reduce(V, plus{}) / block::reduce(V * V, plus{});
}

// The first wave need not hand the total on. All its lanes take the branch.
// CHECK-LABEL: define {{.*}} @for_the_first(
// HIP: call void @llvm.amdgcn.s.barrier
// HIP: call i64 @llvm.amdgcn.ballot.i64
// HIP: call void @llvm.amdgcn.s.barrier
// HIP-NOT: call void @llvm.amdgcn.s.barrier
KERNEL for_the_first(float *Data) {
  float Total = block::reduce(Data[X], plus{});
  if (X == 0)
    *Data = Total;
}

// The atomic joins the rows, so the ladder has four steps.
// CHECK-LABEL: define {{.*}} @of_integers(
// HIP-COUNT-4: call i32 @llvm.amdgcn.update.dpp
// HIP-NOT: call i32 @llvm.amdgcn.update.dpp
// HIP: atomicrmw add
KERNEL of_integers(int *Data) { Data[X] = block::reduce(Data[X], plus{}); }

// Each form has its own loop.
// CHECK-LABEL: define {{.*}} @in_a_short_loop(
// HIP-COUNT-2: br i1 {{.*}} !llvm.loop
// CUDA-COUNT-3: br i1 {{.*}} !llvm.loop
KERNEL in_a_short_loop(float *Data, int Rounds) {
#pragma nounroll
  while (Rounds--)
    Data[X] = block::inclusive_scan(Data[X], plus{});
}

// CHECK-LABEL: define {{.*}} @in_a_long_loop(
// CHECK-COUNT-100: store volatile
// CHECK-NOT: store volatile
KERNEL in_a_long_loop(float *Data, volatile int *Log, int Rounds) {
#pragma nounroll
  while (Rounds--) {
#pragma unroll
    for (int I = 0; I < 100; ++I)
      *Log = *Log + I;
    Data[X] = block::inclusive_scan(Data[X], plus{});
  }
}
