// NVIDIA's OpenCL driver passes a launch's offset, group count and dimensions in registers
// that a CUDA launch leaves at zero. GPU/opencl-layer.py runs this.
// RUN: wavelower-cc --target=nvptx64-nvidia-nvcl -mcpu=sm_90 -nogpulib %s -o - | FileCheck %s
// RUN: wavelower-cc --target=nvptx64-nvidia-cuda -mcpu=sm_90 -nogpulib %s -o - | not grep envreg

// CHECK-LABEL: .entry offset_y
// CHECK-DAG: %envreg1;
// CHECK-DAG: %envreg4;
kernel void offset_y(global ulong *p) { *p = get_global_offset(1); }

// CHECK-LABEL: .entry group_z
// CHECK-DAG: %envreg2;
// CHECK-DAG: %ctaid.z;
kernel void group_z(global ulong *p) { *p = get_group_id(2); }

// CHECK-LABEL: .entry groups_x
// CHECK: %envreg6;
kernel void groups_x(global ulong *p) { *p = get_num_groups(0); }

// CHECK-LABEL: .entry dimensions
// CHECK: %envreg9;
kernel void dimensions(global uint *p) { *p = get_work_dim(); }
