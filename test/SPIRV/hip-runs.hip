// HIP reaches SPIR-V in two ways: with OpenCL's builtins, or for amdgcnspirv with
// AMDGPU's intrinsics. Either way a block may have 1,024 threads.
// REQUIRES: simulator, llvm-22, llvm-spirv
// DEFINE: %{hip} = clang -x hip --offload-device-only --no-gpu-bundle-output -nogpulib -nogpuinc \
// DEFINE:   -O2 -emit-llvm -c %s
// DEFINE: %{run} = wavelower-sim %t --kernel k --global 1024 --local 1024 --arg zero:i32:1024 \
// DEFINE:   --print 0 | FileCheck %s
// RUN: %{hip} --offload=spirv64 --no-offload-new-driver -o %t.bc
// RUN: wavelower-cc -mcpu=gfx90a %t.bc -o %t && %{run}
// RUN: clang --target=spirv64 -c %t.bc -o %t.spv
// RUN: wavelower-cc -mcpu=gfx1100 %t.spv -o %t && %{run}
// RUN: %{hip} --offload-arch=amdgcnspirv -o %t.bc
// RUN: wavelower-cc -mcpu=gfx1100 %t.bc -o %t && %{run}
// CHECK: arg 0: 1025 1024 1027 1026 {{.*}} 2047 2046{{$}}

#define DEVICE __attribute__((device))

#ifdef __AMDGCN__
DEVICE static int id() { return __builtin_amdgcn_workitem_id_x(); }
DEVICE static int size() {
  return static_cast<const short *>(__builtin_amdgcn_implicitarg_ptr())[6];
}
DEVICE static int neighbour(int x) {
  return __builtin_amdgcn_ds_bpermute((id() ^ 1) * 4, x);
}
#else
DEVICE unsigned long get_local_id(unsigned), get_local_size(unsigned);
DEVICE int sub_group_shuffle_xor(int, unsigned);
DEVICE static int id() { return get_local_id(0); }
DEVICE static int size() { return get_local_size(0); }
DEVICE static int neighbour(int x) { return sub_group_shuffle_xor(x, 1); }
#endif

extern "C" __attribute__((global)) void k(int *out) { out[id()] = neighbour(id()) + size(); }
