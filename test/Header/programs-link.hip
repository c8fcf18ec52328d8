// A whole program, host code too, builds with either offload driver. With
// -fgpu-rdc, a kernel and a function in another file both use collectives.
// REQUIRES: hip, simulator
// DEFINE: %{hip} = clang %{hip-flags-gfx90a} -std=c++17 -w -O2 -I%root/include -fpass-plugin=%plugin
// RUN: %{hip} --no-offload-new-driver -DKERNEL -DHELPER -c %s -o %t.o
// RUN: %{hip} --offload-new-driver -DKERNEL -DHELPER -c %s -o %t.o

// RUN: %{hip} -fgpu-rdc --offload-device-only --no-gpu-bundle-output -DKERNEL -c %s -o %t.kernel.bc
// RUN: %{hip} -fgpu-rdc --offload-device-only --no-gpu-bundle-output -DHELPER -c %s -o %t.helper.bc
// RUN: ld.lld -shared --no-undefined -plugin-opt=mcpu=gfx90a -plugin-opt=-amdgpu-internalize-symbols \
// RUN:   %t.kernel.bc %t.helper.bc -o %t.hsaco
// RUN: wavelower-sim %t.hsaco --kernel sums --global 100 --local 100 --arg iota:i32:100 --print 0 \
// RUN:   | FileCheck %s
// The prefix sums of 0 to 99 add up to 166650. Each thread adds its own.
// CHECK: arg 0: 166650 166651 166653 166656 {{.*}} 171600{{$}}

#include <hip/hip_runtime.h>
#include <wavelower/device.hpp>
#include <wavelower/pipe.h>

__device__ int total(int X);

#ifdef HELPER
__device__ int total(int X) { return wavelower::block::reduce(X, wavelower::plus{}); }
#endif

#ifdef KERNEL
extern "C" __global__ void sums(int *Data) {
  int Prefix = wavelower::block::inclusive_scan(Data[threadIdx.x], wavelower::plus{});
  Data[threadIdx.x] = total(Prefix) + Prefix;
}

__global__ void produce(wavelower::pipe<float> Out) { Out.try_write(threadIdx.x); }

void launch() {
  void *Memory;
  hipMalloc(&Memory, wavelower_pipe_size(sizeof(float), 64));
  produce<<<1, 64>>>(wavelower::pipe<float>(Memory));
}
#endif
