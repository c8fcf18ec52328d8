// LLVM folds a DPP move into 64-bit instructions that have no DPP form, and then
// stops with an error or encodes an illegal instruction.

// RUN: %wavecl -O3 -Xclang -cl-ext=+all -include %root/include/wavelower/opencl-extensions.h -S %s -o - -mcpu=gfx90a | FileCheck %s
// RUN: %wavecl -O3 -Xclang -cl-ext=+all -include %root/include/wavelower/opencl-extensions.h -S %s -o - -mcpu=gfx1100 | FileCheck %s
// RUN: %wavecl -O3 -Xclang -cl-ext=+all -include %root/include/wavelower/opencl-extensions.h -S %s -o - -mcpu=gfx1200 | FileCheck %s

// CHECK-NOT: v_{{.*_[biuf]64.*}}_dpp

#define AS_OPERAND(NAME, MOVED)                                                \
  __attribute__((reqd_work_group_size(16, 1, 1)))                              \
  kernel void NAME(global ulong *wide, global double *real, global uint *p) {  \
    size_t i = get_global_id(0);                                               \
    wide[i] += (ulong)MOVED(p[i]) * p[i + 64];                                 \
    wide[i + 64] <<= MOVED(p[i + 128]);                                        \
    real[i] = MOVED(p[i + 192]);                                               \
  }

#define NEIGHBOUR(X) sub_group_shuffle_xor(X, 1)
#define FAR(X) sub_group_shuffle_xor(X, 5)
AS_OPERAND(neighbour, NEIGHBOUR)
AS_OPERAND(far, FAR)
AS_OPERAND(exclusive, sub_group_scan_exclusive_max)

kernel void products(global ulong *wide, global uint *p) {
  size_t i = get_global_id(0);
  wide[i] = work_group_scan_inclusive_mul(wide[i]) + work_group_scan_exclusive_mul(wide[i + 128]);
  if (p[i])
    wide[i + 64] = sub_group_non_uniform_reduce_mul(wide[i + 64]) + sub_group_clustered_reduce_mul(p[i], 4);
}
