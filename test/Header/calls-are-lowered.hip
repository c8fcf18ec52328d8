// The header's calls become the same code as OpenCL's, while a function with an
// OpenCL name stays the user's, and an exported one stays exported.
// DEFINE: %{flags} = --offload-device-only -fpass-plugin=%plugin -S -emit-llvm %s -o -
// DEFINE: %{check} = FileCheck %s --implicit-check-not='call {{.*}}__wavelower_'
// RUN: %barehip --offload-arch=gfx90a -O3 -fgpu-rdc %{flags} | %{check} --check-prefixes=CHECK,HIP
// RUN: %barehip --offload-arch=gfx90a -O3 -fgpu-rdc --offload-new-driver %{flags} \
// RUN:   | %{check} --check-prefixes=CHECK,HIP
// RUN: %if llvm-22 %{ %barecuda --offload-arch=sm_80 -O3 -fgpu-rdc %{flags} \
// RUN:   | %{check} --check-prefixes=CHECK,CUDA %}

// A pipe that is a kernel's argument is known to be the same in all lanes.
// DEFINE: %{remarks} = -O3 -Rpass=wave-lower -Rpass-missed=wave-lower -Rpass-analysis=wave-lower \
// DEFINE:   %{flags} 2>&1 >%t | FileCheck %s --check-prefix=REMARK --implicit-check-not='loops over'
// RUN: %barehip --offload-arch=gfx90a %{remarks}
// RUN: %if llvm-22 %{ %barecuda --offload-arch=sm_80 %{remarks} %}

#include <wavelower/device.hpp>
using namespace wavelower;

struct dim3 {
  unsigned x, y, z;
};
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);
extern "C" int cudaConfigureCall(dim3, dim3, unsigned long = 0, void * = nullptr);

__attribute__((device)) int work_group_reduce_add(int);

// CHECK-LABEL: define {{(hidden |dso_local )?(noundef )?}}i32 @exported(
// HIP: @llvm.amdgcn.update.dpp
// HIP: @llvm.amdgcn.s.barrier
// CUDA: @llvm.nvvm.redux.sync.umax
// CUDA: @llvm.nvvm.barrier
extern "C" __attribute__((device)) unsigned exported(unsigned X) {
  return block::reduce(X, maximum{});
}

// CHECK-LABEL: define {{.*}} @own_name(
// CHECK: call {{.*}} @_Z21work_group_reduce_addi(
extern "C" __attribute__((device)) int own_name(int X) {
  return work_group_reduce_add(X);
}

// CHECK-LABEL: define {{.*}} @filter(
// CHECK: atomicrmw add
extern "C" __attribute__((global)) WAVELOWER_NO_IDIOMS void filter(pipe<int> Out, int *Data) {
  // REMARK: calls-are-lowered.hip:[[@LINE+1]]:{{.*}}try_write{{.*}}wait-free claim
  *Data = Out.try_write(*Data);
}
