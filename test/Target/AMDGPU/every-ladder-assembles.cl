// The back end can fold a lane move into an instruction that has no such form. It
// then encodes it without a word, and only the assembler objects.

// DEFINE: %{emit} = %emit_isa -cl-uniform-work-group-size %s -mcpu
// DEFINE: %{assemble} = llvm-mc -triple=amdgcn-amd-amdhsa -filetype=null -mcpu
// RUN: %{emit}=gfx90a | %{assemble}=gfx90a
// RUN: %{emit}=gfx1030 -mwavefrontsize64 | %{assemble}=gfx1030 -mattr=+wavefrontsize64
// RUN: %{emit}=gfx1100 | %{assemble}=gfx1100
// RUN: %{emit}=gfx1100 -mwavefrontsize64 | %{assemble}=gfx1100 -mattr=+wavefrontsize64
// RUN: %{emit}=gfx1200 -mwavefrontsize64 | %{assemble}=gfx1200 -mattr=+wavefrontsize64

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// Of a varying value, and of one that is in a scalar register.
#define BOTH(T, CALL)                                                          \
  out = CALL((T)in[get_local_id(0)]), ((global T *)in)[get_global_id(0)] = out;  \
  out = CALL((T)(get_sub_group_id() * scale)), ((global T *)in)[get_global_id(1)] = out;
#define FOLDS(T, WHO, OP)                                                      \
  BOTH(T, WHO##_reduce_##OP) BOTH(T, WHO##_scan_inclusive_##OP) BOTH(T, WHO##_scan_exclusive_##OP)
#define KERNELS(T, OP)                                                         \
  kernel void T##_##OP(volatile global long *in, long scale) {                 \
    T out;                                                                     \
    FOLDS(T, work_group, OP)                                                   \
    if (in[get_local_id(0)]) {                                                 \
      FOLDS(T, sub_group_non_uniform, OP)                                      \
    }                                                                          \
  }
#define TYPE(T) KERNELS(T, add) KERNELS(T, mul) KERNELS(T, max)
TYPE(uint) TYPE(long) TYPE(float) TYPE(double)
