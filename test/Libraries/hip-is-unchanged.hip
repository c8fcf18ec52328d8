// HIP with nothing to rewrite, device and host code, is as without the plugin, even
// where the program's own functions have the names of OpenCL's builtins.
// DEFINE: %{hip} = clang -x hip --offload-arch=gfx90a -nogpuinc -fuse-cuid=none -S %s
// DEFINE: %{flags} =
// DEFINE: %{same} = %{hip} %{flags} -o %t.without && \
// DEFINE:   %{hip} %{flags} -fpass-plugin=%plugin -o %t.with && diff %t.without %t.with

// REDEFINE: %{flags} = -nogpulib --offload-host-only -O2
// RUN: %{same}
// REDEFINE: %{flags} = -nogpulib --offload-device-only -O0
// RUN: %{same}
// REDEFINE: %{flags} = -nogpulib --offload-device-only -O3
// RUN: %{same}
// RUN: FileCheck %s < %t.with
// REDEFINE: %{flags} = -nogpulib --offload-device-only -O3 -fgpu-rdc
// RUN: %{same}
// The new driver of clang 19 gives the module no id.
// REDEFINE: %{flags} = -nogpulib --offload-device-only -O3 --offload-new-driver
// RUN: %{same}
// REDEFINE: %{flags} = --offload-device-only -O3 --rocm-device-lib-path=%rocm_libs -DLIBRARY
// RUN: %if rocm %{ %{same} %}
// CHECK: .amdhsa_kernel

#define DEVICE __attribute__((device, noinline))

// What the host's launch stub needs from HIP's headers.
struct dim3 {
  unsigned x, y, z;
};
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);

DEVICE int work_group_reduce_add(int x) { return x * 3; }
static DEVICE int sub_group_reduce_add(int x) { return x * 5; }
inline DEVICE int work_group_reduce_max(int x) { return x * 7; }
__attribute__((device)) unsigned long get_local_id(unsigned);
extern "C" __attribute__((device)) float __ocml_tan_f32(float);
extern "C" __attribute__((device)) int __ockl_wfred_add_i32(int);

__attribute__((global)) void k(int *data) {
  int x = data[get_local_id(0)];
#ifdef LIBRARY
  x = __ockl_wfred_add_i32(__ocml_tan_f32(x));
#endif
  __atomic_fetch_add(data + get_local_id(1),
                     work_group_reduce_max(sub_group_reduce_add(work_group_reduce_add(x))),
                     __ATOMIC_RELAXED);
}

unsigned long get_global_id(unsigned);
unsigned long host() { return get_global_id(0); }
