// A switch lifts clang's limit of 256 work-items, in source and in SPIR, but
// not a bound that a kernel states.
// REQUIRES: simulator
// DEFINE: %{cc} = wavelower-cc -mcpu=gfx90a --gpu-max-threads-per-block=1024 -o %t
// DEFINE: %{run} = wavelower-sim %t --global 1024 --local 1024 --arg zero:i32:1024 --print 0
// RUN: %{cc} %s && %{run} --kernel k | FileCheck %s
// RUN: not %{run} --kernel bounded 2>&1 | FileCheck %s --check-prefix=BOUNDED
// RUN: %{cc} -O0 %s && %{run} --kernel k | FileCheck %s
// RUN: clang -cl-std=CL2.0 -target spir64 -emit-llvm -c %s -o %t.bc
// RUN: %{cc} %t.bc && %{run} --kernel k | FileCheck %s
// CHECK: arg 0: 1024 1024 {{.*}} 1024{{$}}
// BOUNDED: at most 128 work-items

// RUN: not %{cc} --gpu-max-threads-per-block=2048 %s 2>&1 | FileCheck %s --check-prefix=LARGE
// LARGE: invalid largest group size '2048'; write a number from 1 to 1024

kernel void k(global int *out) { out[get_global_id(0)] = work_group_reduce_add(1); }

#ifdef __AMDGCN__
__attribute__((amdgpu_flat_work_group_size(1, 128))) kernel void bounded(global int *out) {}
#endif
