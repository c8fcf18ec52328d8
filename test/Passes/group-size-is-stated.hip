// In HIP and CUDA the option states the size too, unless the launch bounds are lower.
//
// DEFINE: %{flags} = --cuda-device-only -nogpuinc -nogpulib -O2 -S %s -o - \
// DEFINE:   -fpass-plugin=%plugin -fplugin=%plugin -mllvm -wave-lower-group-size=192
// RUN: clang -x hip --offload-arch=gfx90a %{flags} | FileCheck %s --check-prefix=AMD
// RUN: %if llvm-22 %{ clang -x cuda --offload-arch=sm_90 %{flags} \
// RUN:   | FileCheck %s --check-prefix=PTX %}

#ifdef __HIP__
#define BOUNDS(ITEMS) __attribute__((amdgpu_flat_work_group_size(1, ITEMS)))
#define BLOCK_SIZE __builtin_amdgcn_workgroup_size_x()
#else
#define BOUNDS(ITEMS) __attribute__((launch_bounds(ITEMS)))
#define BLOCK_SIZE __nvvm_read_ptx_sreg_ntid_x()
#endif
#define KERNEL extern "C" __attribute__((global)) void

// AMD: .max_flat_workgroup_size: 192
// AMD-NEXT: .name: plain
// AMD: .reqd_workgroup_size:
// AMD-NEXT: - 192
// PTX-LABEL: .entry plain
// PTX: .reqntid 192, 1, 1
KERNEL plain(int *p) { *p = BLOCK_SIZE; }

// AMD: .max_flat_workgroup_size: 192
// AMD-NEXT: .name: wide
// AMD: .reqd_workgroup_size:
// PTX-LABEL: .entry wide
// PTX-NOT: .maxntid
// PTX: .reqntid 192, 1, 1
// PTX-NOT: .maxntid
KERNEL BOUNDS(256) wide(int *p) { *p = BLOCK_SIZE; }

// AMD: .max_flat_workgroup_size: 128
// AMD-NEXT: .name: narrow
// AMD-NOT: .reqd_workgroup_size
// PTX-LABEL: .entry narrow
// PTX-NOT: .reqntid
// PTX: .maxntid 128
KERNEL BOUNDS(128) narrow(int *p) { *p = BLOCK_SIZE; }
